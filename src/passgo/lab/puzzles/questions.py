"""What a position could ask of a player, with the answers that a person might give."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple, cast

from passgo.bots.bot import Bot
from passgo.bots.learned.model import Model
from passgo.bots.live.debts import raise_plan
from passgo.engine import actions as a
from passgo.engine.board import HOTEL, MORTGAGE, SET_OF, SIZE, SPACES
from passgo.engine.decisions import Auction, Bill, Buying, Managing, Proposal, Rolling
from passgo.engine.game import Game
from passgo.engine.rules import rulebook
from passgo.engine.rules.auction import least_bid
from passgo.engine.rules.rent import rent_of
from passgo.engine.table import Table
from passgo.lab.puzzles.auctions import raised_bid, replies_to
from passgo.lab.puzzles.puzzle import Answer, Kind
from passgo.playout.deed_masks import COLOURS, STREETS, bits, completed, deeds_in, mask_of, price_of
from passgo.playout.flat_table import FlatTable, flatten, spare_deeds

#: A rival's limit, in printed prices. Outside this range the answer takes no thought.
_DEAR, _ABSURD = 1.3, 5
#: Fewer buildings than this are no question.
_FEWEST_BUILDINGS = 3
#: The rent that leaving jail must risk, or that staying must forfeit, on average in one throw.
_RENT_AT_STAKE = 170


class Question(NamedTuple):
    kind: Kind
    seat: int
    answers: list[Answer]
    #: Moves that lead from the game's position to the decision.
    lead_in: tuple[a.Action, ...] = ()
    rival_limit: int = 0
    #: The sorts of answer that would be too plain as the best one.
    obvious: tuple[str, ...] = ()
    #: More answers, which are slow to find and so wait until the question looks promising.
    slow_answers: Callable[[], list[Answer]] = list


def after(table: Table, actions: Sequence[a.Action]) -> Game:
    """Raises `Refused`."""
    game = Game.from_table(table)
    for action in actions:
        game.apply(action)
    return game


def at_offer(table: Table, offer: Proposal) -> Iterator[Question]:
    """Only a deal that makes a set, and whose worse answer has something to tempt a person."""
    held, got, given = flatten(table).held, mask_of(offer.give.deeds), mask_of(offer.take.deeds)
    mine, theirs = completed(held[offer.seat], got, given), completed(held[offer.maker], given, got)
    if offer.counters or not (mine | theirs) & STREETS:
        return
    profit = price_of(got) + offer.give.cash - price_of(given) - offer.take.cash
    plain = {"accept": not theirs and profit > -price_of(got), "reject": not mine and profit <= 0}
    answers = [Answer("accept", (a.Accept(offer.seat),)), Answer("reject", (a.Reject(offer.seat),))]
    yield Question("offer", offer.seat, answers, obvious=tuple(s for s in plain if plain[s]))


def at_sale(table: Table, sale: Buying, bots: Sequence[Bot]) -> Iterator[Question]:
    """The auction that would follow if a deed that completes a set were declined."""
    flat, deed, step = flatten(table), sale.space, table.settings.bid_step
    price, street = SPACES[deed].price, 1 << deed & STREETS
    for collector in (s for s in table.seats_in() if completed(flat.held[s], street)):
        blocker = max(table.seats_after(collector), key=lambda seat: _means(flat, seat))
        for seat, rival in ((collector, blocker), (blocker, collector)):
            means = _means(flat, rival)
            for most in sorted({min(means, bots[rival].top_bid(flat, deed)), means}):
                limit = most - most % 10
                if not _DEAR * price <= limit <= min(_means(flat, seat), _ABSURD * price):
                    continue
                if not (lead_in := _down_to_two(table, sale, seat, rival)):
                    continue
                start, answers = after(table, lead_in).table, [Answer("pass", (a.Pass(seat),))]
                for sort, amount in (("push", limit - step), ("outbid", limit)):
                    own = raised_bid(start, seat, amount)
                    answers.append(
                        Answer(sort, (*own, *replies_to(start, a.Bid(seat, amount), limit)))
                    )
                yield Question("bid", seat, answers, lead_in, limit)


def _means(flat: FlatTable, seat: int) -> int:
    """What a player can raise without touching a set."""
    return flat.cash[seat] + price_of(spare_deeds(flat, seat)) // 2


def _down_to_two(table: Table, sale: Buying, seat: int, rival: int) -> tuple[a.Action, ...]:
    """The auction until the others have passed and the rival leads. Empty if cash runs out."""
    moves: list[a.Action] = [a.Decline(sale.seat)]
    game = after(table, moves)
    while True:
        auction = cast("Auction", game.table.decision)
        bidder, left = auction.waiting[0], len(auction.bidders) - len(auction.passed)
        if bidder == seat and left == 2 and auction.leader == rival:
            return tuple(moves)
        amount = max(least_bid(game.table, auction), MORTGAGE[sale.space] // 10 * 10)
        moves.append(a.Bid(bidder, amount) if bidder in (seat, rival) else a.Pass(bidder))
        if game.check(moves[-1]):
            return ()
        game.apply(moves[-1])


def among_deals(table: Table, seat: int, bots: Sequence[Bot]) -> Iterator[Question]:
    """Deals that complete a set for the player, each at the price that its bot names."""
    flat, drafts = flatten(table), []
    for other in table.seats_after(seat):
        mine, theirs = flat.held[seat], flat.held[other]
        split = [c for c in COLOURS if c & mine and c & theirs and not c & ~(mine | theirs)]
        for wanted in split:
            for paid in (0, *(colour for colour in split if colour != wanted)):
                give, take = deeds_in(paid & mine), deeds_in(wanted & theirs)
                drafts.append(a.Offer(seat, other, a.Goods(deeds=give), a.Goods(deeds=take)))
    if len(drafts) < 2:
        return
    named = (bots[draft.to].name_terms(table, draft).offer for draft in drafts)
    offers = list(dict.fromkeys(offer for offer in named if offer))
    answers = [Answer("deal", (offer, a.Accept(offer.to))) for offer in offers]
    if len(answers) >= 2:
        yield Question("deal", seat, [Answer("no_deal", (a.EndTurn(seat),)), *answers])


def at_building(table: Table, seat: int, model: Model) -> Iterator[Question]:
    """Nothing; each set or all of them, with the cash or with mortgages too; Smartest's choice."""
    flat = flatten(table)
    sets = [deeds_in(c) for c in COLOURS if c & flat.sets[seat] and not c & flat.mortgaged]
    sets = [streets for streets in sets if min(table.level[s] for s in streets) < HOTEL]
    cheapest = min((SPACES[streets[0]].house_price for streets in sets), default=0)
    if not sets or _means(flat, seat) < _FEWEST_BUILDINGS * cheapest:
        return
    choices = [*sets, *([sum(sets, ())] if len(sets) > 1 else [])]
    budgets = (flat.cash[seat], _means(flat, seat))
    plans = [_built(table, seat, streets, budget) for streets in choices for budget in budgets]

    def answer(plan: tuple[a.Action, ...]) -> Answer:
        built = {SET_OF[move.space] for move in plan if type(move) is a.Build}
        if len(sets) > 1 and len(built) == 1:
            sort = "dearest_set" if built == {sets[-1]} else "cheaper_set"
        else:
            sort = "build" if built else "hold"
        return Answer(sort, (*plan, a.EndTurn(seat)))

    answers = [answer(plan) for plan in dict.fromkeys([(), *plans])]
    yield Question(
        "build", seat, answers, slow_answers=lambda: [answer(_smartest_plan(table, seat, model))]
    )


def _built(table: Table, seat: int, streets: Sequence[int], budget: int) -> tuple[a.Action, ...]:
    """Even building for as long as the budget lasts, after the mortgages that pay for it."""
    game, builds = Game.from_table(table), list[a.Action]()
    game.table.players[seat].cash = budget
    while True:
        lowest_first = sorted(streets, key=lambda street: (game.table.level[street], -street))
        allowed = (a.Build(seat, s) for s in lowest_first if not game.check(a.Build(seat, s)))
        if not (build := next(allowed, None)):
            cost = budget - game.table.players[seat].cash
            return (*(raise_plan(table, seat, cost) or ()), *builds)
        game.apply(build)
        builds.append(build)


def _smartest_plan(table: Table, seat: int, model: Model) -> tuple[a.Action, ...]:
    game, bot, plan = Game.from_table(table), Bot(seat, "smartest", trades=False, model=model), []
    while type(action := bot.decide(game.table).action) is not a.EndTurn:
        game.apply(action)
        plan.append(action)
    return tuple(plan)


def next_rent(table: Table, payer: int, owner: int) -> int:
    """What the payer's next throw brings the owner, on average and cards aside."""
    spaces = {
        (table.players[payer].at + total) % SIZE: 6 - abs(total - 7) for total in range(2, 13)
    }
    own = (space for space in spaces if table.owner[space] == owner)
    return sum(spaces[space] * rent_of(table, space) for space in own) // 36


def in_jail(table: Table, seat: int) -> Iterator[Question]:
    rivals = table.seats_after(seat)
    risked = sum(next_rent(table, seat, rival) for rival in rivals)
    forfeited = 0 if table.settings.jail_rent else sum(next_rent(table, r, seat) for r in rivals)
    if max(risked, forfeited) < _RENT_AT_STAKE:
        return
    ways = (a.UseCard(seat), a.PayFine(seat))
    if way_out := next((way for way in ways if not rulebook.check(table, way)), None):
        yield Question("jail", seat, [Answer("stay", (a.Roll(seat),)), Answer("leave", (way_out,))])


def in_debt(table: Table, bill: Bill) -> Iterator[Question]:
    """Spare each built set in turn, or sell its buildings first; and the bots' own way."""
    seat, flat = bill.seat, flatten(table)
    built = [colour for colour in COLOURS if colour & flat.sets[seat] & flat.built_sets]
    if len(table.stack) > 2 or not built or table.worth(seat) < bill.amount:
        return
    plans = [tuple(raise_plan(table, seat, bill.amount) or ())]
    for colour in built:
        streets = deeds_in(colour)
        plans += [_paid(table, bill, dict.fromkeys(streets, rank)) for rank in (1, -1)]
    answers = []
    for plan in dict.fromkeys(filter(None, plans)):
        sold = {SET_OF[move.space] for move in plan if isinstance(move, a.Sell | a.SellSet)}
        if len(built) > 1 and sold:
            sort = "sell_dearest" if SET_OF[max(bits(built[-1]))] in sold else "sell_cheaper"
        else:
            sort = "mortgage" if any(type(move) is a.Mortgage for move in plan[:1]) else "sell"
        answers.append(Answer(sort, plan))
    yield Question("debt", seat, answers)


def _paid(table: Table, bill: Bill, ranks: Mapping[int, int]) -> tuple[a.Action, ...]:
    """Deeds of a lower rank go first, and among equals mortgages come before sales."""
    game, seat, plan = Game.from_table(table), bill.seat, []
    while game.table.decision == bill:
        steps = [kind(seat, deed) for kind in (a.Mortgage, a.Sell) for deed in table.deeds_of(seat)]
        # A set that is sold first loses its buildings, but its streets are not mortgaged early.
        steps.sort(key=lambda s: max(ranks.get(s.space, 0), -(type(s) is a.Sell)))
        if not (step := next((step for step in steps if not game.check(step)), None)):
            return ()
        game.apply(step)
        plan.append(step)
    return tuple(plan)


def questions_at(
    table: Table, bots: Sequence[Bot], model: Model, kinds: set[Kind]
) -> Iterator[Question]:
    """`bots` are the game's own."""
    match table.decision:
        case Proposal() as offer if "offer" in kinds and len(table.stack) == 2:
            yield from at_offer(table, offer)
        case Buying() as sale if "bid" in kinds:
            yield from at_sale(table, sale, bots)
        case Bill() as bill if "debt" in kinds:
            yield from in_debt(table, bill)
        case Rolling(seat=seat) if "jail" in kinds and table.players[seat].jail in (0, 1):
            yield from in_jail(table, seat)
        case Managing(seat=seat):
            if "build" in kinds:
                yield from at_building(table, seat, model)
            if "deal" in kinds:
                yield from among_deals(table, seat, bots)
