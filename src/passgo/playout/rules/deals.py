"""Carrying out a deal."""

from typing import NamedTuple

from passgo.playout.deed_masks import DeedMask, mortgage_value
from passgo.playout.flat_table import FlatTable, worth
from passgo.playout.moves import hand_over, transfer_fees


class Swap(NamedTuple):
    """Deeds that a player takes from the `other`, and gives them."""

    other: int
    take: DeedMask
    give: DeedMask


def exchange(table: FlatTable, seat: int, swap: Swap) -> None:
    """Move the deeds alone."""
    hand_over(table, swap.take, seat)
    hand_over(table, swap.give, swap.other)


def carry_out(table: FlatTable, seat: int, swap: Swap, cash: int, lifts: DeedMask) -> None:
    """`seat` pays the `cash`. Each side pays the bank for the mortgaged deeds that it gets."""
    other, take, give = swap
    table.cash[seat] -= cash + transfer_fees(table, take) + mortgage_value(take & lifts)
    table.cash[other] += cash - transfer_fees(table, give) - mortgage_value(give & lifts)
    table.mortgaged &= ~lifts
    exchange(table, seat, swap)


def most_with_debt(table: FlatTable, seat: int, swap: Swap) -> int:
    """The most cash that a debtor may pay, since they must be able to raise the debt afterwards."""
    change = mortgage_value(swap.take & ~table.mortgaged) - transfer_fees(table, swap.take)
    change -= mortgage_value(swap.give & ~table.mortgaged)
    return worth(table, seat) + change - table.owed[seat]


def is_payable(table: FlatTable, seat: int, swap: Swap, cash: int) -> bool:
    """Whether both sides can pay the cash and the bank's fees."""
    if cash > table.cash[seat] - transfer_fees(table, swap.take):
        return False
    theirs = Swap(seat, swap.give, swap.take)
    if table.owed[swap.other] and -cash > most_with_debt(table, swap.other, theirs):
        return False
    return -cash <= table.cash[swap.other] - transfer_fees(table, swap.give)
