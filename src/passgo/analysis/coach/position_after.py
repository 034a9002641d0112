"""The position after some moves, as the model takes it. Nothing here checks the rules."""

from collections.abc import Iterable

from msgspec.structs import asdict, replace

from passgo.bots.heuristic.raising_cash import raise_cash
from passgo.bots.learned.model import with_debts_paid
from passgo.engine.actions import Action
from passgo.engine.rules.trade import Side
from passgo.engine.table import Table
from passgo.playout import moves
from passgo.playout.actions import SpaceAction, move_of
from passgo.playout.deed_masks import mask_of
from passgo.playout.flat_table import CARD_BITS, FlatTable, flatten, next_seat, worth
from passgo.playout.rules.auctions import sell_deed

_PLAY = {
    moves.BUILD: moves.build,
    moves.SELL: moves.sell,
    moves.SELL_SET: moves.sell_set,
    moves.BORROW: moves.mortgage,
    moves.REPAY: moves.lift,
}


def copied(flat: FlatTable) -> FlatTable:
    """As `deepcopy`, at a small part of its cost."""
    lists = {key: each.copy() for key, each in asdict(flat).items() if type(each) is list}
    return replace(flat, **lists)


def managed(table: Table, actions: Iterable[Action] = ()) -> FlatTable:
    """After the buildings, sales and mortgages among the actions."""
    flat = flatten(table)
    for action in actions:
        if isinstance(action, SpaceAction):
            _PLAY[move_of(action) - action.space](flat, action.space)
            flat.moved = 0
    return flat


def dealt(table: Table, sides: tuple[Side, Side], actions: Iterable[Action] = ()) -> FlatTable:
    """After the actions and a deal."""
    flat = managed(table, actions)
    for side in sides:
        moves.hand_over(flat, mask_of(side.take.deeds), side.seat)
        flat.cash[side.seat] += side.cash_change(table)
        flat.mortgaged &= ~mask_of(side.lift)
        flat.cards[side.seat] += sum(CARD_BITS[card] for card in side.take.jail_cards)
        flat.cards[side.seat] -= sum(CARD_BITS[card] for card in side.give.jail_cards)
    return flat


def sell(flat: FlatTable, deed: int, buyer: int | None, price: int) -> None:
    """A deed's sale by the bank. A buyer who is short raises the rest."""
    if buyer is not None:
        price = min(price, worth(flat, buyer))
        raise_cash(flat, buyer, price)
        sell_deed(flat, deed, buyer, price)
        flat.moved = 0


def for_model(after: FlatTable, table: Table, *, turn_ends: bool = False) -> FlatTable:
    """A copy with `table`'s debts paid. While a turn is open, the model expects more building."""
    flat = copied(after)
    if turn_ends:
        flat.turn, flat.thrown = next_seat(flat, flat.turn), False
    return with_debts_paid(flat, table)
