"""Looking for a deal to offer."""

from passgo.bots.bot_context import BotContext, Choice
from passgo.bots.heuristic.deals import (
    Deal,
    gives_monopoly,
    least_for,
    most_to_pay,
    stalemate,
    terms,
)
from passgo.bots.heuristic.valuation import SHORT_OF_CASH, Valuation
from passgo.bots.holdings import (
    COLOURS,
    RAILROADS,
    STREETS,
    UTILITIES,
    DeedMask,
    completed,
    deeds_in,
    price_of,
    sets_touched,
)
from passgo.bots.memory import ROUND_SUM, Swap, opening_price
from passgo.engine.actions import Offer
from passgo.engine.rules import rulebook
from passgo.engine.table import Table
from passgo.text.phrase import phrase

#: The share of the gap between the two sides' prices that an offer leaves to the other side.
_SWEETENER = 0.25
#: With so few deeds left to land on, a bot starts to gather part sets by trade.
_FEW_LEFT = 3


def propose(context: BotContext, table: Table) -> list[tuple[Swap, int]]:
    """The swap and cash that gain the bot most, if the other side may take any."""
    if not (found := swaps(context, table)):
        return []
    valuation = context.valuation(table)
    # With `rivalry` of 1 or more, no price is a gain to both sides.
    fair = valuation.rivalry < 1 or stalemate(table)
    best: tuple[float, Swap, int] | None = None
    for swap in some(found, context.style.attention, table):
        haggling = _may_haggle(context, swap)
        if not (fair or haggling):
            continue
        least, most = _cash_range(context, valuation, swap)
        if least > most:
            continue
        deal = Deal(valuation, context.seat, swap)
        opening = max(least, opening_price(deal.take, deal.give))
        haggling = haggling and opening <= most and deal.their_gain(opening) < 0
        cash = opening if haggling else _fair_price(context, deal, least, most)
        if cash is not None and (gain := deal.my_gain(cash)) > (best[0] if best else 0):
            best = (gain, swap, cash)
    return [best[1:]] if best else []


def some(found: list[Swap], most: int, table: Table) -> list[Swap]:
    """At most `most` of the swaps, and a different sample in each turn."""
    if len(found) <= most:
        return found
    first = table.turns * 7919 % len(found)
    return [found[(first + n * len(found) // most) % len(found)] for n in range(most)]


def _may_haggle(context: BotContext, swap: Swap) -> bool:
    """Whether to offer `opening_price`, as it does until that player has refused too often."""
    soft = context.memory.soft.get(swap[0], 0)
    return bool(swap[1]) and soft > (
        0 if swap in context.memory.refused else -context.style.haggles
    )


def _fair_price(context: BotContext, deal: Deal, least: int, most: int) -> int | None:
    """A little more than this bot would ask in the other player's place."""
    if deal.mine.gain(0) + deal.theirs.gain(0) <= 0 and not context.style.presses:
        return None
    if deal.my_gain(least) < 0:
        return None
    cash = deal.their_price(least, most)
    if cash is None or (gain := deal.my_gain(cash)) < 0:
        return None
    sweeter = min(most, cash + int(gain * _SWEETENER / 2) // ROUND_SUM * ROUND_SUM)
    return sweeter if deal.my_gain(sweeter) > 0 else cash


def offer(context: BotContext, table: Table, swap: Swap, cash: int) -> Choice | None:
    other, take, give = swap
    action = Offer(context.seat, other, *terms(context, table, swap, cash))
    if rulebook.check(table, action):
        return None
    if completed(context.holdings(table).held[context.seat], take, give):
        return Choice(action, phrase("bot.completes_set"))
    return Choice(action, phrase("bot.adds") if take else phrase("bot.wants_cash"))


def _cash_range(context: BotContext, valuation: Valuation, swap: Swap) -> tuple[int, int]:
    """The least and most that the bot may offer: no lowball, and more than was last refused."""
    other, take, give = swap
    least, most = -valuation.cash_after_fees(other, give), most_to_pay(context, valuation, swap)
    if take:
        least = max(least, least_for(take, give))
    if give:
        most = min(most, -least_for(give, take))
    if refused := context.memory.refused.get(swap):
        cash, times = refused
        least = max(least, cash + ROUND_SUM * 2 * times)
    return least, most


def swaps(context: BotContext, table: Table, *, widely: bool = False) -> list[Swap]:
    """The exchanges of deeds that are worth pricing, and that `may_ask` and the style allow."""
    style, seat, memory = context.style, context.seat, context.memory
    holdings = context.holdings(table)
    memory.catch_up(table)
    mine = holdings.held[seat]
    parts = sets_touched(mine & ~holdings.sets[seat])
    gathers = widely or style.gathers or holdings.free.bit_count() <= _FEW_LEFT or stalemate(table)
    found = []
    for other, theirs in enumerate(holdings.held):
        shared = [whole for whole in parts if whole & theirs]
        pressed = style.presses and other != seat and table.players[other].cash < SHORT_OF_CASH
        if other == seat or not (shared or pressed or widely):
            continue
        if not context.may_ask(table, other):
            continue
        exchanges, soft = [], memory.soft.get(other, 0)
        between = [whole for whole in shared if whole & (mine | theirs) == whole]
        for wanted in shared:
            take = wanted & theirs
            if wanted in between and (wanted & STREETS or widely):
                exchanges += [(take, paid & mine) for paid in (0, *between) if paid != wanted]
                if widely or table.players[seat].cash < 2 * price_of(take):
                    extras = _makeweights(mine, mine & ~holdings.sets[seat] & ~wanted, theirs)
                    exchanges += [(take, extra) for extra in (extras if widely else extras[-1:])]
            elif (gathers or soft > 0) and wanted != UTILITIES:
                payments = shared if widely or style.gathers else ()
                exchanges += [(take, paid & mine) for paid in (0, *payments) if paid != wanted]
            if widely or style.sells:
                exchanges.append((0, wanted & mine))
        if widely and soft > 0:
            exchanges += [(0, 1 << deed) for deed in deeds_in(mine & ~holdings.sets[seat])]
        if pressed or (widely and soft >= 0):
            exchanges += [(1 << deed, 0) for deed in deeds_in(theirs & ~holdings.sets[other])]
        found += [(other, take, give) for take, give in exchanges]
    return [
        swap
        for swap in (dict.fromkeys(found) if widely else found)
        if _is_proper(context, table, swap)
    ]


def _is_proper(context: BotContext, table: Table, swap: Swap) -> bool:
    other, take, give = swap
    if context.memory.dealt and context.memory.last_dealt(other, take | give) is not None:
        return False
    return not (give and context.style.guards_sets and gives_monopoly(context, table, swap))


def _makeweights(mine: DeedMask, spare: DeedMask, theirs: DeedMask) -> list[DeedMask]:
    """One, two and three lone deeds to pay with in place of cash, dearest first."""
    lone = (
        spare & ~STREETS if (spare & RAILROADS).bit_count() < 2 else spare & ~STREETS & ~RAILROADS
    )
    for colour in COLOURS:
        if (colour & mine).bit_count() == 1 and colour & (mine | theirs) != colour:
            lone |= colour & spare
    deeds = sorted((1 << deed for deed in deeds_in(lone)), key=price_of, reverse=True)
    return [sum(deeds[:count]) for count in range(1, min(3, len(deeds)) + 1)]
