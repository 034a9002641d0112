"""Looking for a deal to offer."""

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
    COLOURS,
    RAILROADS,
    STREETS,
    UTILITIES,
    Bunch,
    completed,
    deeds_in,
    price_of,
    sets_touched,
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
    if not (candidates := swaps(mind, table)):
        return None
    valuation = mind.valuation(table)
    best: tuple[float, Swap, int] | None = None
    for swap in candidates:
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


def swaps(mind: Mind, table: Table, *, widely: bool = False) -> list[Swap]:
    """The exchanges of deeds that are worth pricing, and that manners and the style allow."""
    style, seat, memory = mind.style, mind.seat, mind.memory
    holdings = mind.holdings(table)
    memory.catch_up(table)
    mine = holdings.held[seat]
    parts = sets_touched(mine & ~holdings.sets[seat])
    gathers = widely or style.gathers or holdings.free.bit_count() <= _FEW_LEFT or stalemate(table)
    found = []
    for other, theirs in enumerate(holdings.held):
        shared = [whole for whole in parts if whole & theirs]
        pressed = style.presses and other != seat and table.players[other].cash < SHORT_OF_CASH
        if other == seat or not (shared or pressed):
            continue
        if other in mind.people and not memory.may_ask(table, other):
            continue
        exchanges = []
        between = [whole for whole in shared if whole & (mine | theirs) == whole]
        for wanted in shared:
            take = wanted & theirs
            if wanted in between and (wanted & STREETS or widely):
                exchanges += [(take, paid & mine) for paid in (0, *between) if paid != wanted]
                if widely or table.players[seat].cash < 2 * price_of(take):
                    extras = _makeweights(mine, mine & ~holdings.sets[seat] & ~wanted, theirs)
                    exchanges += [(take, extra) for extra in (extras if widely else extras[-1:])]
            elif gathers and wanted != UTILITIES:
                payments = shared if widely or style.gathers else ()
                exchanges += [(take, paid & mine) for paid in (0, *payments) if paid != wanted]
            if widely or style.sells:
                exchanges.append((0, wanted & mine))
        if pressed:
            exchanges += [(1 << deed, 0) for deed in deeds_in(theirs & ~holdings.sets[other])]
        found += [(other, take, give) for take, give in exchanges]
    return [swap for swap in found if _is_proper(mind, table, swap)]


def _is_proper(mind: Mind, table: Table, swap: Swap) -> bool:
    other, take, give = swap
    if mind.memory.dealt and mind.memory.last_dealt(other, take | give) is not None:
        return False
    return not (give and mind.style.guards_sets and gives_monopoly(mind, table, swap))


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
