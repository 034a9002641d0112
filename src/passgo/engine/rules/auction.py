"""Auctions of deeds and of the last building (A1 to A7)."""

from typing import cast

from msgspec import UNSET
from msgspec.structs import replace

from passgo.engine.action_context import Play
from passgo.engine.actions import Bid, Pass
from passgo.engine.board import SPACES
from passgo.engine.decisions import Auction
from passgo.engine.events import AuctionOpened, BidPlaced, Passed, WentUnsold
from passgo.engine.refusal import Refusal
from passgo.engine.rules import buildings
from passgo.engine.table import Table
from passgo.text.phrase import phrase

LOWEST_FIRST_BID = {"turns": 5, "open": 10}


def open_for_deed(play: Play, space: int) -> None:
    table = play.table
    auction = Auction(space, tuple(table.seats_in()))
    play.events.append(AuctionOpened(space))
    if table.settings.bank_bids:
        auction = replace(auction, high=least_bid(table, auction), leader="bank")
        play.events.append(BidPlaced("bank", auction.high))
    _go_on(play, auction, table.turn)


def open_for_building(play: Play, builder: int, street: int, rivals: list[int]) -> None:
    piece = buildings.next_piece(play.table, street)
    price = SPACES[street].house_price
    bidders = tuple(sorted([builder, *rivals]))
    play.events += [AuctionOpened(piece), BidPlaced(builder, price)]
    _go_on(play, Auction(piece, bidders, high=price, leader=builder, street=street), builder + 1)


def least_bid(table: Table, auction: Auction, street: int | None = None) -> int:
    """`street` is where the bidder would build, in a building auction."""
    settings = table.settings
    if auction.leader is not None:
        floor = 0 if street is None else SPACES[street].house_price
        return max(auction.high + settings.bid_step, floor)
    if settings.starting_bid == "price":
        return SPACES[cast("int", auction.lot)].price
    return LOWEST_FIRST_BID[settings.bidding]


def check_bid(table: Table, action: Bid) -> Refusal | None:
    auction = cast("Auction", table.stack[-1])
    street = None if action.space is UNSET else action.space
    if refusal := _check_street(table, auction, action.seat, street):
        return refusal
    least, step = least_bid(table, auction, street), table.settings.bid_step
    cash = table.players[action.seat].cash
    if action.amount < least:
        return Refusal("A1", phrase("refusal.least_bid", amount=least))
    if not table.settings.any_bid and action.amount != least:
        return Refusal("A2", phrase("refusal.no_jumps", amount=least))
    if action.amount % step:
        return Refusal("A2", phrase("refusal.bid_step", amount=step))
    if action.amount > cash:
        return Refusal("A2", phrase("refusal.bid_cash", amount=cash))
    return None


def _check_street(table: Table, auction: Auction, seat: int, street: int | None) -> Refusal | None:
    if isinstance(auction.lot, int):
        return None if street is None else Refusal("A7", phrase("refusal.no_street"))
    if street is None:
        return Refusal("A7", phrase(f"refusal.name_street.{auction.lot}"))
    if refusal := buildings.check_site(table, seat, street):
        return refusal
    if buildings.next_piece(table, street) != auction.lot:
        return Refusal("A7", phrase(f"refusal.cannot_take.{auction.lot}", space=street))
    return None


def bid(play: Play, action: Bid) -> None:
    auction = cast("Auction", play.table.stack.pop())
    play.events.append(BidPlaced(action.seat, action.amount))
    auction = replace(
        auction,
        high=action.amount,
        leader=action.seat,
        street=None if action.space is UNSET else action.space,
        passed=auction.passed if play.table.settings.bidding == "turns" else (),
    )
    _go_on(play, auction, action.seat + 1)


def pass_(play: Play, action: Pass) -> None:
    auction = cast("Auction", play.table.stack.pop())
    play.events.append(Passed(action.seat))
    _go_on(play, replace(auction, passed=(*auction.passed, action.seat)), action.seat + 1)


def _go_on(play: Play, auction: Auction, first: int) -> None:
    """Wait on the next bidders from seat `first` round, or close the auction if there are none."""
    live = [s for s in auction.bidders if s != auction.leader and s not in auction.passed]
    if not live:
        _close(play, auction)
        return
    if play.table.settings.bidding == "turns":
        live = [next((seat for seat in live if seat >= first), live[0])]
    play.table.stack.append(replace(auction, waiting=tuple(live)))


def _close(play: Play, auction: Auction) -> None:
    winner = auction.leader
    if not isinstance(auction.lot, int):
        buildings.put_up(play, cast("int", winner), cast("int", auction.street), auction.high)
    elif isinstance(winner, int):
        play.table.owner[auction.lot] = winner
        play.pay(winner, "bank", auction.high, "auction", auction.lot)
    else:
        play.events.append(WentUnsold(auction.lot))
