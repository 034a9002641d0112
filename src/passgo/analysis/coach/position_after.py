"""The position after a move, as the model takes it. Nothing here checks the rules."""

from collections.abc import Iterable

from passgo.bots.heuristic.raising_cash import raise_cash
from passgo.bots.learned.model import with_debts_paid
from passgo.engine.actions import Action
from passgo.engine.decisions import Managing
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


def managed(table: Table, actions: Iterable[Action] = ()) -> FlatTable:
    """After the buildings, sales and mortgages among the actions. Debts are still open."""
    flat = flatten(table)
    for action in actions:
        if isinstance(action, SpaceAction):
            _PLAY[move_of(action) - action.space](flat, action.space)
            flat.moved = 0
    return flat


def dealt(table: Table, sides: tuple[Side, Side]) -> FlatTable:
    """After a deal. Debts are still open."""
    flat = flatten(table)
    for side in sides:
        moves.hand_over(flat, mask_of(side.take.deeds), side.seat)
        flat.cash[side.seat] += side.cash_change(table)
        flat.mortgaged &= ~mask_of(side.lift)
        flat.cards[side.seat] += sum(CARD_BITS[card] for card in side.take.jail_cards)
        flat.cards[side.seat] -= sum(CARD_BITS[card] for card in side.give.jail_cards)
    return flat


def sold(
    table: Table, deed: int, buyer: int | None, price: int, actions: Iterable[Action] = ()
) -> FlatTable:
    """After the actions and a deed's sale by the bank. A buyer who is short raises the rest."""
    flat = managed(table, actions)
    if buyer is not None:
        price = min(price, worth(flat, buyer))
        raise_cash(flat, buyer, price)
        sell_deed(flat, deed, buyer, price)
    return with_debts_paid(flat, table)


def left(flat: FlatTable, table: Table) -> FlatTable:
    """With the turn passed on. The model would otherwise assume that more building follows."""
    if type(table.decision) is Managing:
        flat.turn, flat.thrown = next_seat(flat, flat.turn), False
    return with_debts_paid(flat, table)
