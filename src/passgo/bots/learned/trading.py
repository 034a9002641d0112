"""Deals: guess what the other side would take, and ask the model whether that is worth it."""

from functools import partial

from passgo.bots.bot_context import BotContext, Choice
from passgo.bots.heuristic import answering, offering
from passgo.bots.heuristic.deals import Deal, least_for, stalemate
from passgo.bots.heuristic.valuation import Valuation
from passgo.bots.holdings import STREETS, completed
from passgo.bots.learned.model import Model
from passgo.bots.learned.outlook import Outlook
from passgo.bots.memory import ROUND_SUM, Swap, opening_price
from passgo.engine.frames import Proposal
from passgo.engine.table import Table

#: The least gain in log-odds to deal for. A smaller one may be the model's error.
_MARGIN = 0.06
#: The loss that it accepts to make sets in a game that is fully stuck.
_EASING = 0.3
_MOST_SWAPS = 30
_PRICES = 12
_PLAIN_LOSS = 300
#: Cash that the other player is assumed to keep, however readily they deal.
_THEIR_FLOAT = 100


def propose(context: BotContext, table: Table, model: Model) -> list[tuple[Swap, int]]:
    """Swaps with their cash, best first."""
    swaps = offering.some(offering.swaps(context, table, widely=True), _MOST_SWAPS, table)
    valuation, outlook, priced = context.valuation(table), None, []
    spare = table.players[context.seat].cash - table.owed(context.seat)
    for swap in swaps:
        cash = _expected_price(context, valuation, swap, max(0, spare))
        if cash is not None:
            outlook = outlook or Outlook(table)
            outlook.deal(context.seat, swap, cash)
            priced.append((swap, cash))
    if outlook is None:
        return []
    now, *after = outlook.judge(model)[:, context.seat].tolist()
    ranked = []
    for (swap, cash), odds in zip(priced, after, strict=True):
        if (gain := odds - now - _margin(context, table, swap)) > 0:
            ranked.append((gain * _hope(context, table, swap, cash), swap, cash))
    return [(swap, cash) for _, swap, cash in sorted(ranked, reverse=True)]


def _margin(context: BotContext, table: Table, swap: Swap) -> float:
    other, take, give = swap
    held, margin = context.holdings(table).held, _MARGIN * (0.5 + context.style.margin / 60)
    if completed(held[context.seat], take, give) & STREETS and completed(held[other], give, take):
        return margin - _EASING * stalemate(table)
    return margin


def _hope(context: BotContext, table: Table, swap: Swap, cash: int) -> float:
    """A rough chance that the offer is taken."""
    other, take, give = swap
    hope: float = 0.3 ** context.memory.refused.get(swap, (0, 0))[1]
    soft, held = context.memory.soft.get(other, 0), context.holdings(table).held
    if soft >= 0:
        # An opening price is worth trying: the answer sets `memory.soft` for that player.
        return hope if soft or (not give and cash <= opening_price(take, give)) else hope / 5
    one_sided = completed(held[context.seat], take, give) and not completed(held[other], give, take)
    return hope / 25 if one_sided else hope / 5


def _expected_price(context: BotContext, valuation: Valuation, swap: Swap, most: int) -> int | None:
    """The least cash that the other side may take and has not refused, if the bot has it."""
    other, take, give = swap
    table, memory = valuation.table, context.memory
    theirs = table.players[other].cash
    least = max(-theirs, least_for(take, give))
    most = min(most, -least_for(give, take))
    refused, times = memory.refused.get(swap, (least, 0))
    least = max(least, refused + ROUND_SUM * 2 * times**2)
    if least > most:
        return None
    soft, opening = memory.soft.get(other, 0), None
    if soft > -context.style.haggles and not (take | give) & valuation.mortgaged:
        if soft > 0 and not times and completed(valuation.holdings.held[other], give, take):
            return least
        cash = max(opening_price(take, give), min(0, _THEIR_FLOAT - theirs))
        if cash >= least and (soft > 0 or not give):
            return cash if cash <= most else None
        if least <= cash <= most and soft == 0 and take:
            opening = most = cash
    reserve = int(context.level.reserve) + _THEIR_FLOAT // 2
    least = max(least, min(0, reserve - theirs) if give else ROUND_SUM)
    fair = Deal(valuation, context.seat, swap).their_price(least, most)
    return opening if fair is None else fair


def answer(context: BotContext, table: Table, model: Model, offer: Proposal) -> Choice:
    return answering.answer(context, table, offer, partial(_price, context, table, model))


def _price(
    context: BotContext, table: Table, model: Model, deal: Deal, asked: int, least: int, most: int
) -> int | None:
    """The most cash in that range that the bot would pay with a swap."""
    swap = (deal.other, deal.take, deal.give)
    if least > most:
        return None
    prices = {least + (most - least) * n // _PRICES for n in range(_PRICES + 1)}
    prices = {max(least, each - each % ROUND_SUM) for each in prices}
    ladder = sorted(each for each in (*prices, asked) if least <= each <= most)
    outlook = Outlook(table)
    for cash in ladder:
        outlook.deal(context.seat, swap, cash)
    now, *after = outlook.judge(model)[:, context.seat].tolist()
    enough, best = now + _margin(context, table, swap), None
    for cash, odds in zip(ladder, after, strict=True):
        # A player can try offer after offer to find where the model errs. So the heuristic must
        # see no large loss. If it sees a gain, the model need only see no loss.
        by_rules = deal.my_gain(cash)
        if by_rules < -_PLAIN_LOSS or odds < (min(enough, now) if by_rules > 0 else enough):
            break
        best = cash
    return best
