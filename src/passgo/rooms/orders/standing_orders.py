"""What each standing order does. Its data is in `protocol/orders.py`."""

from typing import ClassVar, cast

from msgspec import UNSET
from msgspec.structs import replace

from passgo.engine import actions as a
from passgo.engine.board import SPACES
from passgo.engine.decisions import Auction, Decision, Managing, Proposal, Rolling
from passgo.rooms.orders import queued_offers
from passgo.rooms.play.due_move import AT_ONCE, Due, decline
from passgo.rooms.play.match import Match
from passgo.rooms.protocol.orders import FOR_ONE_AUCTION, Orders, SetOrders
from passgo.rooms.room_context import RoomContext
from passgo.rooms.state import CommandError
from passgo.text.phrase import phrase

_BID_SECONDS = 0.3
_END_TURN_SECONDS = 0.4
_NO_ORDERS = Orders()


class Order:
    """Its methods are asked only for a seat that has given it."""

    #: Its field in `Orders`.
    field: ClassVar[str]

    def answer(self, _match: Match, _decision: Decision, _seat: int, /) -> Due | None:
        """Its move in the player's place, when the game waits on them."""
        return None

    def interject(self, _match: Match, _decision: Decision, _seat: int, /) -> Due | None:
        """Its move whoever the game waits on."""
        return None


class LeaveAuction(Order):
    field = "leave_auction"

    def answer(self, _match: Match, decision: Decision, seat: int, /) -> Due | None:
        return Due(AT_ONCE, seat, decline) if isinstance(decision, Auction) else None


class RejectFrom(Order):
    field = "reject_from"

    def answer(self, match: Match, decision: Decision, seat: int, /) -> Due | None:
        rejected = match.state.seats[seat].orders.reject_from
        if isinstance(decision, Proposal) and decision.maker in rejected:
            return Due(AT_ONCE, seat, decline)
        return None


class BidLimit(Order):
    field = "bid_limit"

    def answer(self, match: Match, _decision: Decision, seat: int, /) -> Due | None:
        return Due(match.clocks.shown + _BID_SECONDS, seat, self._bid, _BID_SECONDS)

    def _reach(self, match: Match, seat: int) -> int:
        """The highest bid that a seat's order and cash allow."""
        limit = min(match.state.seats[seat].orders.bid_limit or 0, match.table.players[seat].cash)
        return limit - limit % match.table.settings.bid_step

    def _bid(self, match: Match, seat: int, now: float) -> None:
        auction, reach = cast("Auction", match.table.decision), self._reach(match, seat)
        bids = [o for o in match.game.options(seat) if o.do == "bid" and (o.least or 0) <= reach]
        if not bids:
            decline(match, seat, now)
            return
        option = min(bids, key=lambda option: option.least or 0)
        amount = cast("int", option.least)
        if match.table.settings.any_bid:
            # Two orders would creep up to the lower limit step by step. Go straight there.
            gone = auction.passed if match.table.settings.bidding == "turns" else ()
            rivals = [self._reach(match, s) for s in auction.bidders if s != seat and s not in gone]
            amount = max(amount, min(reach, max(rivals, default=0)))
        bid = a.Bid(seat, amount) if option.space is None else a.Bid(seat, amount, option.space)
        match.play(bid, now)


class EndTurns(Order):
    field = "end_turns"

    def answer(self, match: Match, decision: Decision, seat: int, /) -> Due | None:
        me, table = match.state.seats[seat], match.table
        if me.automatic or not isinstance(decision, Managing) or me.orders.keep_turn == table.turns:
            return None
        if any(self._could_develop(match, seat, deed) for deed in table.deeds_of(seat)):
            return None
        return Due(match.clocks.shown + _END_TURN_SECONDS, seat, decline)

    def _could_develop(self, match: Match, seat: int, deed: int) -> bool:
        """By building on it, or by lifting a mortgage that keeps houses off its set."""
        if not SPACES[deed].house_price or not match.table.holds_set(seat, deed):
            return False
        step = a.Unmortgage if match.table.mortgaged[deed] else a.Build
        return not match.game.check(step(seat, deed))


class KeepTurn(Order):
    """It makes no move, and only holds back `EndTurns`."""

    field = "keep_turn"


class AlwaysClaim(Order):
    field = "always_claim"

    def interject(self, match: Match, decision: Decision, seat: int, /) -> Due | None:
        owed = any(claim.owner == seat for claim in match.table.claims)
        if owed and isinstance(decision, (Rolling, Managing)):
            return Due(AT_ONCE, seat, self._claim)
        return None

    def _claim(self, match: Match, seat: int, now: float) -> None:
        match.play(a.Claim(seat), now, queued=True)


class SendOffer(Order):
    field = "offer"

    def interject(self, match: Match, decision: Decision, seat: int, /) -> Due | None:
        due = queued_offers.is_due(match, decision, seat)
        return Due(AT_ONCE, seat, queued_offers.send) if due else None


#: Of two that have an answer, the earlier one's is played.
ORDERS = (
    LeaveAuction(),
    RejectFrom(),
    BidLimit(),
    EndTurns(),
    KeepTurn(),
    AlwaysClaim(),
    SendOffer(),
)


def given(orders: Orders) -> list[Order]:
    if orders == _NO_ORDERS:
        return []
    return [o for o in ORDERS if getattr(orders, o.field) != getattr(_NO_ORDERS, o.field)]


def set_orders(context: RoomContext, at: int, command: SetOrders) -> None:
    match, seat = context.live(), context.state.seats[at]
    asked = {order.field: getattr(command, order.field, UNSET) for order in ORDERS}
    changes = {field: value for field, value in asked.items() if value is not UNSET}
    auction_open = (
        isinstance(match.table.decision, Auction) and command.step >= context.state.auction_step
    )
    if not auction_open and changes.keys() & FOR_ONE_AUCTION.keys():
        raise CommandError(phrase("room.auction_over"))
    seat.orders = replace(seat.orders, **changes)
