"""The answers to an offer, and the deals that a bot would take."""

from passgo.analysis.coach.candidate import DECIDED, Candidate
from passgo.analysis.coach.coach_bots import CoachBots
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
from passgo.playout.deed_masks import completed, deeds_in, mask_of, price_of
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


def answers(table: Table, coach_bots: CoachBots, offer: Proposal) -> list[Candidate]:
    seat, flat, context = coach_bots.seat, flatten(table), coach_bots.adviser.context
    swap, cash = swap_of(offer.maker, offer.give, offer.take), cash_for(offer.give, offer.take)
    deals: list[Dealing] = [
        a.Accept(seat, deeds_in(deal_conditions.lifts(flat, context, swap, cash)))
    ]
    if better := cheaper(table, coach_bots, a.Offer(seat, offer.maker, offer.take, offer.give)):
        deals.append(a.Counter(seat, better.give, better.take, better.lift))
    allowed = (deal for deal in deals if not rulebook.check(table, deal))
    return [
        Candidate((a.Reject(seat),)),
        *(_candidate(table, flat, coach_bots, deal) for deal in allowed),
    ]


def offers(table: Table, coach_bots: CoachBots) -> list[Candidate]:
    """Each of the `set_swaps` that a bot would make now, at its price."""
    flat, seat = flatten(table), coach_bots.seat
    asked = (a.Offer(seat, s.other, *terms_of(s, 0, 0)) for s in set_swaps(table, coach_bots))
    priced = (_priced(table, flat, coach_bots, offer) for offer in asked)
    # The model sometimes favours a gift to one rival to harm another, which is no advice to give.
    paid = (offer for offer in priced if offer and offer.take != a.Goods())
    return [_candidate(table, flat, coach_bots, offer) for offer in paid]


def cheaper(table: Table, coach_bots: CoachBots, offer: a.Offer) -> a.Offer | None:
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


def _candidate(table: Table, flat: FlatTable, coach_bots: CoachBots, deal: Dealing) -> Candidate:
    mine, theirs = trade.sides(table, deal)
    if coach_bots.model:
        doubt = _DOUBT + _DOUBT_BY_PRICE * price_of(mask_of(mine.take.deeds + mine.give.deeds))
        return Candidate((deal,), -doubt - _DOUBT_OF_SEARCHING * (type(deal) is a.Offer))
    # With no model, a deal is as good as it is under Expert's price.
    context, goods = coach_bots.adviser.context, (mine.take, mine.give)
    objection, price, _ = verdict_on(table, flat, context, None, theirs.seat, goods)
    return Candidate((deal,), -DECIDED if objection else price + cash_for(mine.give, mine.take) + 1)
