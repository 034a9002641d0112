"""Payments and bankruptcy."""

from passgo.engine.board import DECKS
from passgo.engine.dice_and_decks import JAIL_CARD
from passgo.playout import log, moves
from passgo.playout.deed_masks import DeedMask, bits
from passgo.playout.dice_and_decks import put_under
from passgo.playout.flat_table import BANK, FlatTable, worth
from passgo.playout.game import FlatGame

#: The index of each deck's jail card.
JAIL_CARDS = tuple(cards.index(JAIL_CARD) for cards in DECKS.values())


def transfer(table: FlatTable, payer: int, payee: int, amount: int) -> None:
    """To a seat or the `BANK`."""
    table.cash[payer] -= amount
    if payee != BANK:
        table.cash[payee] += amount


def add_to_pot(table: FlatTable, amount: int) -> None:
    """For a tax or a fine that has been paid."""
    if table.rules.pot:
        table.pot += amount


def pay_or_go_out(table: FlatTable, payer: int, payee: int, amount: int) -> None:
    """For judging a position: cash that the payer has yet to raise is left negative."""
    if worth(table, payer) >= amount:
        transfer(table, payer, payee, amount)
    elif table.playing > 1:
        moves.go_out(table, payer, payee)


def go_bankrupt(game: FlatGame, seat: int, heir: int) -> DeedMask:
    """Returns the deeds. An heir still owes their interest, and the `BANK` must auction them."""
    table = game.table
    estate = table.held[seat]
    log.note(game, log.BANKRUPT, seat, 0)
    if heir == BANK:
        for deck in bits(table.cards[seat]):
            put_under(game.luck.piles[deck], JAIL_CARDS[deck])
    moves.go_out(table, seat, heir)
    return estate
