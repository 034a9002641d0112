"""Mortgaging a deed and lifting the mortgage (B5, B6)."""

from collections.abc import Container, Iterable

from passgo.engine.action_context import Play
from passgo.engine.actions import Mortgage, Unmortgage
from passgo.engine.board import INTEREST, LIFT, MORTGAGE, SIZE, SPACES
from passgo.engine.refusal import Refusal, short_of
from passgo.engine.table import Table
from passgo.text.phrase import phrase


def check_held(table: Table, seat: int, space: int, rule: str) -> Refusal | None:
    if not 0 <= space < SIZE or not SPACES[space].price:
        return Refusal(rule, phrase("refusal.no_deed", count=space))
    if table.owner[space] != seat:
        return Refusal(rule, phrase("refusal.not_yours", space=space))
    return None


def transfer_fees(table: Table, deeds: Iterable[int], lift: Container[int] = ()) -> int:
    """What the bank charges whoever receives these deeds, for the mortgaged ones (X3, D3)."""
    total = 0
    for deed in deeds:
        if table.mortgaged[deed]:
            total += LIFT[deed] if deed in lift else INTEREST[deed]
    return total


def check_mortgage(table: Table, action: Mortgage) -> Refusal | None:
    if refusal := check_held(table, action.seat, action.space, "B5"):
        return refusal
    if table.mortgaged[action.space]:
        return Refusal("B5", phrase("refusal.mortgaged", space=action.space))
    if table.set_is_built(action.space):
        return Refusal("B5", phrase("refusal.sell_first"))
    return None


def mortgage(play: Play, action: Mortgage) -> None:
    play.table.mortgaged[action.space] = True
    play.pay("bank", action.seat, MORTGAGE[action.space], "mortgage", action.space)


def check_unmortgage(table: Table, action: Unmortgage) -> Refusal | None:
    if refusal := check_held(table, action.seat, action.space, "B6"):
        return refusal
    if not table.mortgaged[action.space]:
        return Refusal("B6", phrase("refusal.not_mortgaged", space=action.space))
    return short_of("B6", LIFT[action.space], table.players[action.seat].cash)


def unmortgage(play: Play, action: Unmortgage) -> None:
    play.table.mortgaged[action.space] = False
    play.pay(action.seat, "bank", LIFT[action.space], "unmortgage", action.space)
