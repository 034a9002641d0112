"""Flat moves and swaps as the engine's actions."""

from passgo.engine import actions as a
from passgo.playout import moves
from passgo.playout.deed_masks import DeedMask, deeds_in
from passgo.playout.flat_table import FlatTable

SpaceAction = a.Build | a.Sell | a.SellSet | a.Mortgage | a.Unmortgage
_KINDS: dict[int, type[SpaceAction]] = {
    moves.BUILD: a.Build,
    moves.SELL: a.Sell,
    moves.SELL_SET: a.SellSet,
    moves.BORROW: a.Mortgage,
    moves.REPAY: a.Unmortgage,
}
_MOVES = {kind: move for move, kind in _KINDS.items()}


def move_of(action: SpaceAction) -> int:
    return _MOVES[type(action)] + action.space


def action_of(seat: int, move: int) -> SpaceAction:
    space = move & moves.SPACE_BITS
    return _KINDS[move - space](seat, space)


def made_on(table: FlatTable, seat: int) -> tuple[SpaceAction, ...]:
    return tuple(action_of(seat, move) for move in table.moves[: table.moved])


def terms_of(
    swap: tuple[int, DeedMask, DeedMask], cash: int, lifts: DeedMask
) -> tuple[a.Goods, a.Goods, tuple[int, ...]]:
    """What the side that pays `cash` gives, takes and lifts."""
    _, take, give = swap
    given, taken = a.Goods(max(cash, 0), deeds_in(give)), a.Goods(max(-cash, 0), deeds_in(take))
    return given, taken, deeds_in(lifts)
