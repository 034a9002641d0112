"""The lines at an offer, and the deals that a bot would take."""

from collections.abc import Sequence

from passgo.analysis.coach.candidate import DECIDED, Line, best_first, weigh
from passgo.analysis.coach.coach_bots import CoachBots
from passgo.analysis.coach.position_after import dealt
from passgo.bots.learned.model import with_debts_paid
from passgo.bots.live.deal_sides import cash_for, swap_of, with_cash
from passgo.bots.live.offer_price import verdict_on
from passgo.bots.search import deal_conditions
from passgo.bots.search.candidate_swaps import list_swaps_with
from passgo.bots.search.shortlist import swap_at
from passgo.engine import actions as a
from passgo.engine.decisions import Proposal
from passgo.engine.rules import rulebook, trade
from passgo.engine.table import Table
from passgo.playout.actions import terms_of
from passgo.playout.deed_masks import completed, deeds_in, price_of
from passgo.playout.flat_table import FlatTable, flatten
from passgo.playout.rules.deals import Swap
from passgo.playout.set_earnings import potential

#: A deal must gain this many dollars, and this share of its deeds' prices, to be advised.
_DOUBT, _DOUBT_BY_PRICE = 20, 0.05
#: The best of many deals is often one that the model misjudges.
_DOUBT_OF_SEARCHING = 30
#: Bounds the cost of one look: so many swaps are priced.
_MOST_PRICED = 8

Dealing = a.Offer | a.Counter | a.Accept


def deal(table: Table, action: Dealing) -> Line:
    """With the other side's consent."""
    sides = trade.sides(table, action)
    deeds = swap_of(sides[1].seat, sides[0].take, sides[0].give)
    doubt = _DOUBT + _DOUBT_BY_PRICE * price_of(deeds.take | deeds.give)
    end = [(1.0, with_debts_paid(dealt(table, sides), table))]
    if type(action) is a.Offer:
        return Line("offer", (action,), end, -doubt - _DOUBT_OF_SEARCHING)
    return Line("accept" if type(action) is a.Accept else "counter", (action,), end, -doubt)


def no_deal(table: Table, actions: tuple[a.Action, ...]) -> Line:
    return Line("no_deal", actions, [(1, with_debts_paid(flatten(table), table))])


def at_offer(table: Table, coach_bots: CoachBots, offer: Proposal) -> list[Line]:
    seat, flat, context = coach_bots.seat, flatten(table), coach_bots.adviser.context
    swap, cash = swap_of(offer.maker, offer.give, offer.take), cash_for(offer.give, offer.take)
    lines = [no_deal(table, (a.Reject(seat),))]
    accept = a.Accept(seat, deeds_in(deal_conditions.lifts(flat, context, swap, cash)))
    if not rulebook.check(table, accept):
        lines.append(deal(table, accept))
    if better := at_its_price(
        table, coach_bots, a.Offer(seat, offer.maker, offer.take, offer.give)
    ):
        counter = a.Counter(seat, better.give, better.take, better.lift)
        if not rulebook.check(table, counter):
            lines.append(deal(table, counter))
    if not coach_bots.model:
        for line in lines[1:]:
            line.lean = _surplus(table, flat, coach_bots, line)
    return lines


def at_its_price(table: Table, coach_bots: CoachBots, offer: a.Offer) -> a.Offer | None:
    """The same deeds and cards for the least that a bot takes, if that is a better deal."""
    best = _priced(table, flatten(table), coach_bots, offer)
    better = best and cash_for(best.give, best.take) > cash_for(offer.give, offer.take)
    return best if better else None


def _priced(table: Table, flat: FlatTable, coach_bots: CoachBots, asked: a.Offer) -> a.Offer | None:
    if not (bot := coach_bots.bots.get(asked.to)):
        return None
    seat, goods = asked.seat, (asked.give, asked.take)
    objection, price, _ = verdict_on(table, flat, bot.context, bot.outlook, seat, goods)
    if objection:
        return None
    swap = swap_of(asked.to, asked.take, asked.give)
    lifts = deeds_in(deal_conditions.lifts(flat, coach_bots.adviser.context, swap, -price))
    offer = a.Offer(seat, asked.to, *with_cash(*goods, -price), lifts)
    return None if trade.check_offer(table, offer) else offer


def offers(table: Table, coach_bots: CoachBots, swaps: Sequence[Swap]) -> list[Line]:
    """The best two of the swaps that the bots would make now, if they are better than none."""
    flat, lines = flatten(table), []
    for swap in swaps:
        asked = a.Offer(coach_bots.seat, swap.other, *terms_of(swap, 0, 0))
        if offer := _priced(table, flat, coach_bots, asked):
            lines.append(deal(table, offer))
    if not coach_bots.model or not lines:
        for line in lines:
            line.lean = _surplus(table, flat, coach_bots, line)
        return best_first(lines)[:2]
    still = no_deal(table, ())
    weigh(coach_bots.model, coach_bots.seat, [still, *lines])
    return [line for line in best_first(lines) if (line.chance or 0) > (still.chance or 0)][:2]


def set_swaps(table: Table, coach_bots: CoachBots) -> list[Swap]:
    """Swaps with bots that complete a set for either side, the player's best sets first."""
    flat, context = flatten(table), coach_bots.adviser.context
    context.shortlist.count = 0
    for other in coach_bots.bots:
        if flat.seats_in >> other & 1:
            list_swaps_with(flat, context, other)

    def sets(swap: Swap) -> tuple[float, float]:
        mine = completed(flat.held[coach_bots.seat], swap.take, swap.give)
        return potential(mine), potential(completed(flat.held[swap.other], swap.give, swap.take))

    swaps = (swap_at(context.shortlist, at) for at in range(context.shortlist.count))
    useful = [s for s in swaps if any(sets(s)) and not (s.take | s.give) & flat.built_sets]
    # Bots guard their sets, so a set for a set is the likeliest deal.
    return sorted(useful, key=lambda s: (all(sets(s)), sets(s)[0]), reverse=True)[:_MOST_PRICED]


def _surplus(table: Table, flat: FlatTable, coach_bots: CoachBots, line: Line) -> float:
    """With no model: how far under Expert's price a deal is."""
    (action,) = line.actions
    assert isinstance(action, Dealing)
    mine, theirs = trade.sides(table, action)
    context, goods = coach_bots.adviser.context, (mine.take, mine.give)
    objection, price, _ = verdict_on(table, flat, context, None, theirs.seat, goods)
    return -DECIDED if objection else price + cash_for(mine.give, mine.take) + 1
