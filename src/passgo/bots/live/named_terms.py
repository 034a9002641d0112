"""A bot's answer to the question, "What would you take?"."""

from collections.abc import Iterator
from copy import deepcopy
from typing import NamedTuple

from msgspec.structs import replace

from passgo.bots.bot_context import BotContext
from passgo.bots.learned.evaluator import Outlook
from passgo.bots.live.deal_sides import cash_for, swap_of, with_cash
from passgo.bots.live.offer_price import verdict_on
from passgo.bots.live.refusal_wording import OBJECTIONS, roughly
from passgo.bots.memory import refresh_memory
from passgo.bots.search import deal_conditions
from passgo.bots.search.candidate_swaps import dearest, lone_deeds
from passgo.engine.actions import Offer
from passgo.engine.decisions import Proposal
from passgo.engine.refusal import Refusal
from passgo.engine.rules import trade
from passgo.engine.table import Table
from passgo.playout.deed_masks import ALL_SETS, DeedMask, completed, deeds_in
from passgo.playout.flat_table import FlatTable
from passgo.playout.rules.deals import Swap
from passgo.playout.set_earnings import potential
from passgo.text.phrase import Phrase, phrase


class Terms(NamedTuple):
    """An offer that the bot would accept, if there is one, and what it says."""

    offer: Offer | None
    why: Phrase


def name_terms(
    table: Table, flat: FlatTable, bot: BotContext, outlook: Outlook | None, asked: Offer
) -> Terms:
    """The best that it would do for those deeds and cards. The cash in `asked` is ignored."""
    if refusal := check_draft(table, asked):
        return Terms(None, refusal.phrase)
    # An offer of its own may still be open, which `refresh_memory` would count as refused.
    bot, asker = replace(bot, memory=deepcopy(bot.memory)), asked.seat
    refresh_memory(bot.memory, flat)
    offer, why = _terms_for(table, flat, bot, outlook, asked)
    if not offer and _takes(asked) and _cash_offered(table, asked) is None:
        for extra in _extras(flat, bot.seat, swap_of(asker, asked.give, asked.take)):
            give = replace(asked.give, deeds=asked.give.deeds + deeds_in(extra))
            offer, said = _terms_for(table, flat, bot, outlook, replace(asked, give=give))
            if offer:
                why = _with_extra(why, extra, said)
                break
    # If its own open offer is as good for the asker, point to that.
    offered = _cash_offered(table, offer or asked)
    if offered is not None and (not offer or cash_for(offer.give, offer.take) <= offered):
        return Terms(None, phrase("bot.offer_stands"))
    return Terms(offer, why)


def _terms_for(
    table: Table, flat: FlatTable, bot: BotContext, outlook: Outlook | None, asked: Offer
) -> Terms:
    """With just those deeds and cards."""
    asker, give, take = asked.seat, asked.give, asked.take
    if flat.debtor in (asker, bot.seat):
        # A deal that cannot pay the debt, even with all the other side's cash, has no price.
        most = flat.cash[asker] if flat.debtor == bot.seat else -flat.cash[bot.seat]
        refusal = trade.check_offer(table, Offer(asker, bot.seat, *with_cash(give, take, most)))
        if refusal and refusal.phrase.key.endswith(".debt"):
            return Terms(None, _in_own_words(refusal))
    objection, price, judged = verdict_on(table, flat, bot, outlook, asker, (give, take))
    if objection:
        return Terms(None, OBJECTIONS[objection])
    if price <= 0 and not _takes(asked):
        poor = (
            deal_conditions.spendable(judged, bot.style, bot.seat, swap_of(asker, give, take), 0)
            <= 0
        )
        return Terms(None, phrase("bot.none_to_spare" if poor else "bot.pay_nothing"))
    if -price > flat.cash[asker]:
        return Terms(None, phrase("bot.out_of_reach", amount=roughly(-price)))
    offer = Offer(asker, bot.seat, *with_cash(give, take, -price))
    if refusal := trade.check_offer(table, offer):
        return Terms(None, _in_own_words(refusal))
    if not price:
        return Terms(offer, phrase("bot.terms"))
    said = phrase("bot.terms_pay" if price > 0 else "bot.terms_take", amount=abs(price))
    return Terms(offer, said)


def _in_own_words(refusal: Refusal) -> Phrase:
    """The rules speak to the asker, and would call the bot "they"."""
    return phrase("bot.in_debt") if refusal.phrase.key == "refusal.theirs.debt" else refusal.phrase


def check_draft(table: Table, asked: Offer) -> Refusal | None:
    """Why those deeds and cards could not be traded for any cash."""
    bare = Offer(asked.seat, asked.to, *with_cash(asked.give, asked.take, 0))
    refusal = trade.check_offer(table, bare)
    # X4 is about fees and debts, which the right cash may cover.
    return refusal if refusal and refusal.rule != "X4" else None


def _takes(asked: Offer) -> bool:
    return bool(asked.take.deeds or asked.take.jail_cards)


def _cash_offered(table: Table, asked: Offer) -> int | None:
    """What the asker gets by the bot's open offer, if that is for the same deeds and cards."""
    offer = table.decision
    if type(offer) is not Proposal or (offer.maker, offer.seat) != (asked.to, asked.seat):
        return None
    same = with_cash(offer.take, offer.give, 0) == with_cash(asked.give, asked.take, 0)
    return cash_for(offer.take, offer.give) if same else None


def _with_extra(without: Phrase, extra: DeedMask, said: Phrase) -> Phrase:
    """Terms that add deeds name them. An asker who could raise the cash instead hears how much."""
    deeds: list[int | Phrase] = [*deeds_in(extra)]
    if without.key == "bot.out_of_reach":
        return phrase("bot.terms_for_cash", amount=without.args["amount"], deeds=deeds, terms=said)
    return phrase("bot.terms_with_deeds", deeds=deeds, terms=said)


def _extras(flat: FlatTable, seat: int, swap: Swap) -> Iterator[DeedMask]:
    """More deeds that the bot might want, the least first: lone ones, then parts of sets."""
    spare, kept = flat.held[swap.other] & ~swap.take, flat.held[seat] & ~swap.give
    wanted = sum(whole for whole in ALL_SETS if whole & swap.give)
    spare &= ~flat.built_sets & ~wanted
    lone = lone_deeds(flat, swap.other, seat) & spare
    yield from (dearest(lone, count) for count in range(1, min(3, lone.bit_count()) + 1))
    parts = [whole & spare for whole in ALL_SETS if whole & spare and whole & kept]
    parts.sort(key=lambda part: potential(completed(kept, part)))
    yield from parts
    if len(parts) > 1:
        yield parts[-1] | parts[-2]
    if parts and lone:
        yield parts[-1] | lone
