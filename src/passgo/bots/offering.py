"""Looking for a deal to offer."""

from collections.abc import Iterator

from passgo.bots.deals import (
    ROUND_SUM,
    Deal,
    gives_monopoly,
    least_for,
    most_to_pay,
    stalemate,
    terms,
)
from passgo.bots.holdings import (
    ALL_SETS,
    COLOURS,
    RAILROADS,
    STREETS,
    Bunch,
    Holdings,
    completed,
    deeds_in,
    price_of,
)
from passgo.bots.memory import Swap
from passgo.bots.mind import Choice, Mind
from passgo.bots.valuation import SHORT_OF_CASH
from passgo.engine import rulebook
from passgo.engine.actions import Offer
from passgo.engine.table import Table

MOST_OFFERS_A_TURN = 3
#: The share of the room between the two sides' prices that an offer leaves to the other side.
_SWEETENER = 0.25
#: With so few deeds left to land on, a bot starts to gather part sets by trade.
_FEW_LEFT = 3


def propose(mind: Mind, table: Table) -> Choice | None:
    """The offer that gains the bot most, of those that the other side should take."""
    valuation = mind.valuation(table)
    best: tuple[float, Swap, int] | None = None
    for swap in swaps(mind, table):
        deal = Deal(valuation, mind.seat, swap)
        if deal.mine.gain(0) + deal.theirs.gain(0) <= 0 and not mind.style.presses:
            continue
        least, most = cash_range(mind, table, deal)
        if least > most or deal.my_gain(least) < 0:
            continue
        cash = deal.their_price(least, most)
        if cash is None or (gain := deal.my_gain(cash)) < 0:
            continue
        sweeter = min(most, cash + int(gain * _SWEETENER / 2) // ROUND_SUM * ROUND_SUM)
        if best is None or gain > best[0]:
            best = (gain, swap, sweeter if deal.my_gain(sweeter) >= 0 else cash)
    return offer(mind, table, best[1], best[2]) if best else None


def offer(mind: Mind, table: Table, swap: Swap, cash: int) -> Choice | None:
    other, take, give = swap
    action = Offer(mind.seat, other, *terms(mind, table, swap, cash))
    if rulebook.check(table, action):
        return None
    if completed(mind.holdings(table).held[mind.seat], take, give):
        return Choice(action, "This completes a set for me.")
    return Choice(action, "This adds to what I hold." if take else "The cash is more use to me.")


def cash_range(mind: Mind, table: Table, deal: Deal) -> tuple[int, int]:
    """The least and most that the bot may offer: no lowball, and more than was last refused."""
    least, most = -deal.theirs.cash, most_to_pay(mind, table, deal)
    if deal.take:
        least = max(least, least_for(deal.take, deal.give))
    if deal.give:
        most = min(most, -least_for(deal.give, deal.take))
    if refused := mind.memory.refused.get((deal.other, deal.take, deal.give)):
        cash, times = refused
        least = max(least, cash + ROUND_SUM * 2 * times)
    return least, most


def swaps(mind: Mind, table: Table, *, widely: bool = False) -> Iterator[Swap]:
    """The exchanges of deeds that are worth pricing, and that manners and the style allow."""
    memory, holdings = mind.memory, mind.holdings(table)
    memory.catch_up(table)
    for other, theirs in enumerate(holdings.held):
        if other == mind.seat or table.players[other].out:
            continue
        if other in mind.people and not memory.may_ask(table, other):
            continue
        for take, give in _exchanges(mind, table, holdings, other, theirs, widely=widely):
            swap = (other, take, give)
            if memory.dealt and memory.last_dealt(other, take | give) is not None:
                continue
            if not (give and mind.style.guards_sets and gives_monopoly(mind, table, swap)):
                yield swap


def _exchanges(
    mind: Mind, table: Table, holdings: Holdings, other: int, theirs: Bunch, *, widely: bool
) -> Iterator[tuple[Bunch, Bunch]]:
    """What to take and what to give."""
    style, seat, free = mind.style, mind.seat, holdings.free
    mine = holdings.held[seat]
    shared = [whole for whole in ALL_SETS if whole & mine and whole & theirs]
    between = [whole for whole in shared if whole & (mine | theirs) == whole]
    spare = mine & ~holdings.sets[seat]
    for wanted in between:
        if wanted & STREETS or widely:
            take = wanted & theirs
            yield take, 0
            for paid in between:
                if paid != wanted:
                    yield take, paid & mine
            if table.players[seat].cash < 2 * price_of(take) or widely:
                yield from ((take, extra) for extra in _makeweights(mine, spare & ~wanted, theirs))

    if widely or style.gathers or free.bit_count() <= _FEW_LEFT or stalemate(table):
        parts = [whole for whole in shared if whole not in between or whole == RAILROADS]
        for wanted in parts:
            yield wanted & theirs, 0
            if widely or style.gathers:
                yield from ((wanted & theirs, paid & mine) for paid in parts if paid != wanted)
    if style.sells or widely:
        yield from ((0, whole & mine) for whole in shared)
    if style.presses and table.players[other].cash < SHORT_OF_CASH:
        yield from ((1 << deed, 0) for deed in deeds_in(theirs & ~holdings.sets[other]))


def _makeweights(mine: Bunch, spare: Bunch, theirs: Bunch) -> list[Bunch]:
    """One, two and three lone deeds to pay with in place of cash, dearest first."""
    lone = (
        spare & ~STREETS if (spare & RAILROADS).bit_count() < 2 else spare & ~STREETS & ~RAILROADS
    )
    for colour in COLOURS:
        if (colour & mine).bit_count() == 1 and colour & (mine | theirs) != colour:
            lone |= colour & spare
    deeds = sorted((1 << deed for deed in deeds_in(lone)), key=price_of, reverse=True)
    return [sum(deeds[:count]) for count in range(1, min(3, len(deeds)) + 1)]
