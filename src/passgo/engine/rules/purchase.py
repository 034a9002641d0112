"""Buying from the bank: a deed or a building, either of which may end in an auction (R1, A7)."""

from typing import cast

from passgo.engine.action_context import Play
from passgo.engine.actions import Build, Buy, Decline
from passgo.engine.board import SPACES
from passgo.engine.decisions import Buying
from passgo.engine.events import Declined
from passgo.engine.refusal import Refusal, short_of
from passgo.engine.rules import auction, buildings
from passgo.engine.table import Table


def check_buy(table: Table, action: Buy) -> Refusal | None:
    space = cast("Buying", table.stack[-1]).space
    return short_of("R1", SPACES[space].price, table.players[action.seat].cash)


def buy(play: Play, action: Buy) -> None:
    space = cast("Buying", play.table.stack.pop()).space
    play.table.owner[space] = action.seat
    play.pay(action.seat, "bank", SPACES[space].price, "purchase", space)


def decline(play: Play, action: Decline) -> None:
    space = cast("Buying", play.table.stack.pop()).space
    play.events.append(Declined(action.seat, space))
    if play.table.settings.auctions:
        auction.open_for_deed(play, space)


def build(play: Play, action: Build) -> None:
    if rivals := rivals_for_last_piece(play.table, action):
        auction.open_for_building(play, action.seat, action.space, rivals)
    else:
        buildings.put_up(play, action.seat, action.space, SPACES[action.space].house_price)


def rivals_for_last_piece(table: Table, action: Build) -> list[int]:
    """Who would bid against the builder. With nobody, there is no auction."""
    piece = buildings.next_piece(table, action.space)
    if not table.settings.last_building_auction or buildings.stock(table, piece) > 1:
        return []
    return [
        seat
        for seat in table.seats_after(action.seat)
        if any(
            SPACES[site].house_price <= table.players[seat].cash
            for site in buildings.sites(table, seat, piece)
        )
    ]
