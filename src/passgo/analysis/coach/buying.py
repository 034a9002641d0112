"""A deed that the bank is selling, at its price or by auction."""

from functools import cached_property
from typing import NamedTuple

from passgo.analysis.coach.candidate import DECIDED, Candidate, Kind, Line, Moves
from passgo.analysis.coach.coach_bots import CoachBots
from passgo.analysis.coach.position_after import for_model, managed, sell
from passgo.bots import policy
from passgo.bots.bot_context import context_of
from passgo.bots.heuristic import bidding
from passgo.bots.learned import buying
from passgo.engine import actions as a
from passgo.engine.board import MORTGAGE
from passgo.engine.decisions import Auction, Buying
from passgo.engine.rules.auction import least_bid
from passgo.engine.table import Table
from passgo.playout.actions import made_on
from passgo.playout.flat_table import PRICES, flatten

#: Dollars against declining, since its outcome rests on a guess at the rivals' bids.
_DOUBT_OF_DECLINING = 25
_KINDS: dict[type, Kind] = {a.Buy: "buy", a.Decline: "decline", a.Bid: "bid", a.Pass: "pass"}


class _Outcome(NamedTuple):
    buyer: int | None
    price: int


def deed_on_sale(table: Table) -> int:
    """The deed of the open purchase or auction, or 0."""
    match table.decision:
        case Buying(space=deed) | Auction(lot=int(deed)):
            return deed
    return 0


class DeedSale:
    def __init__(self, table: Table, coach_bots: CoachBots, deed: int, told: int | None) -> None:
        """`told` is the top bid that the player was advised earlier in this sale."""
        self._table, self._coach_bots, self._deed, self._told = table, coach_bots, deed, told
        self._seat, self._context = coach_bots.seat, coach_bots.adviser.context
        decision = table.decision
        self._is_open = type(decision) is Auction
        self._auction = (
            decision if type(decision) is Auction else Auction(deed, tuple(table.seats_in()))
        )
        self._least = least_bid(table, self._auction)
        self._means = bidding.max_payment(flatten(table), self._context, deed)

    def candidates(self) -> list[Candidate]:
        return self._at_auction() if self._is_open else self._at_purchase()

    def line_of(self, actions: Moves, bid_limit: int | None) -> Line:
        """By default a bid or a decline goes on to the coach's limit, as far as the cash lasts."""
        last, after = actions[-1], managed(self._table, actions)
        if type(last) is a.Buy:
            limit, outcome = 0, _Outcome(self._seat, PRICES[self._deed])
        else:
            limit = min(self._limit if bid_limit is None else bid_limit, after.cash[self._seat])
            limit -= limit % self._table.settings.bid_step
            if type(last) is a.Pass or limit < self._least or not self._has_auction:
                limit = 0
            outcome = self._outcome(limit, last.amount if type(last) is a.Bid else 0)
        sell(after, self._deed, *outcome)
        ends = [(1.0, for_model(after, self._table))]
        return Line(_KINDS[type(last)], actions, after, ends, limit, outcome.price, self._limit)

    @property
    def _has_auction(self) -> bool:
        return self._is_open or self._table.settings.auctions

    def _at_purchase(self) -> list[Candidate]:
        seat, price = self._seat, PRICES[self._deed]
        declining = (*self._mortgages_to_win(), a.Decline(seat))
        if self._means < price:
            return [Candidate(declining)]
        lean = 0.0
        if not self._coach_bots.model:
            choice = policy.purchase(flatten(self._table), self._context, None, self._deed)
            lean = DECIDED if choice == policy.BUY else -DECIDED
        # A deed that is worth its price is declined only to get it for less.
        sensible = self._limit < price or self._goes_cheap(self._limit)
        return [
            Candidate((*self._mortgages_for(price), a.Buy(seat)), lean),
            Candidate(declining, -_DOUBT_OF_DECLINING if sensible else -2 * DECIDED),
        ]

    def _at_auction(self) -> list[Candidate]:
        seat, least = self._seat, self._least
        passing = Candidate((a.Pass(seat),))
        if self._means < least:
            return [passing]
        mortgages = self._mortgages_to_win()
        advised = least <= min(self._limit, managed(self._table, mortgages).cash[seat])
        moves = (*(mortgages or self._mortgages_for(least)), a.Bid(seat, least))
        return [Candidate(moves, DECIDED if advised else -DECIDED), passing]

    def _mortgages_for(self, amount: int) -> Moves:
        flat = flatten(self._table)
        bidding.borrow(flat, self._context, self._deed, amount)
        return made_on(flat, self._seat)

    def _mortgages_to_win(self) -> Moves:
        """None for an auction that a rival is likely to win anyway."""
        buyer, price = self._outcome(self._limit)
        return self._mortgages_for(price) if buyer == self._seat else ()

    @cached_property
    def _limit(self) -> int:
        """The most that the player should pay, with mortgages if need be."""
        if self._told is not None:
            return min(self._told, self._means)
        table, seat, deed, context = self._table, self._seat, self._deed, self._context
        flat, outlook = flatten(table), self._coach_bots.adviser.outlook
        if outlook:
            limit = buying.top_bid(flat, context, outlook, deed)
        else:
            limit = bidding.top_bid(flat, context, context.style, deed)
        # A deed bought under its mortgage value can be mortgaged at once for a profit.
        limit = max(limit - limit % 10, min(MORTGAGE[deed], flat.cash[seat]))
        limit = max(0, min(limit, self._means))
        stands_on_it = table.turn == seat and table.players[seat].at == deed
        # Whoever declines a deed to get it cheaply is not told to go over its price.
        if stands_on_it and table.settings.purchase != "auction_all" and self._goes_cheap(limit):
            return min(limit, PRICES[deed])
        return limit

    def _goes_cheap(self, limit: int) -> bool:
        buyer, price = self._outcome(limit)
        return buyer == self._seat and price < PRICES[self._deed]

    @cached_property
    def _rivals_limits(self) -> dict[int, int]:
        """A person is taken to bid as Expert does."""
        auction, flat, limits = self._auction, flatten(self._table), {}
        gone = auction.passed if self._table.settings.bidding == "turns" else ()
        for rival in auction.bidders:
            if rival != self._seat and rival not in gone:
                bot = self._coach_bots.bots.get(rival)
                context = bot.context if bot else context_of(rival, "expert")
                outlook = bot.outlook if bot else None
                limits[rival] = policy.top_bid(flat, context, outlook, self._deed)
        return limits

    def _outcome(self, limit: int, bid: int = 0) -> _Outcome:
        """If the player makes that `bid`, if any, and then everyone bids up to their limit."""
        if not self._has_auction:
            return _Outcome(None, 0)
        step, auction = self._table.settings.bid_step, self._auction
        leader = auction.leader if isinstance(auction.leader, int) else None
        leader, high = (self._seat, bid) if bid else (leader, auction.high)
        least = bid + step if bid else self._least
        # A rival wins a tie, since the player cannot count on bidding first.
        limits = {
            seat: most - most % step
            for seat, most in (self._rivals_limits | {self._seat: limit}).items()
        }
        keen = sorted((s for s in limits if limits[s] >= least), key=lambda seat: -limits[seat])
        if keen in ([], [leader]):
            return _Outcome(leader, 0 if leader is None else high)
        second = limits[keen[1]] + step if len(keen) > 1 else least
        return _Outcome(keen[0], min(limits[keen[0]], second))
