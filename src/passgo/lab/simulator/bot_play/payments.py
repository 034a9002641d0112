"""Payments, debts and bankruptcy."""

from passgo.bots.heuristic.raising_cash import raise_cash
from passgo.bots.learned.evaluator import Outlook
from passgo.bots.memory import wake
from passgo.engine.board import DECKS
from passgo.engine.dice_and_decks import JAIL_CARD
from passgo.lab.simulator.bot_game import Playout
from passgo.lab.simulator.bot_play.auctions import auction_deed
from passgo.playout import log, moves
from passgo.playout.deed_masks import bits
from passgo.playout.dice_and_decks import put_under
from passgo.playout.table import BANK, worth

JAIL_CARDS = tuple(cards.index(JAIL_CARD) for cards in DECKS.values())


def pay(game: Playout, outlook: Outlook | None, payer: int, payee: int, amount: int) -> bool:
    """To a seat or the `BANK`. False if the payer went bankrupt instead."""
    table = game.table
    if table.cash[payer] < amount and not raise_debt(game, payer, amount):
        _go_bankrupt(game, outlook, payer, payee)
        return False
    table.cash[payer] -= amount
    if payee != BANK:
        table.cash[payee] += amount
    return True


def pay_tax(game: Playout, outlook: Outlook | None, payer: int, amount: int) -> bool:
    paid = pay(game, outlook, payer, BANK, amount)
    if paid and game.table.rules.pot:
        game.table.pot += amount
    return paid


def raise_debt(game: Playout, seat: int, amount: int) -> bool:
    wake(game.bots[seat].memory, game.table)
    if worth(game.table, seat) < amount:
        return False
    raise_cash(game.table, seat, amount)
    log.note_moves(game, seat)
    return True


def _go_bankrupt(game: Playout, outlook: Outlook | None, seat: int, heir: int) -> None:
    table = game.table
    if heir != BANK:
        estate = table.held[seat]
        log.note(game, log.BANKRUPT, seat, 0)
        moves.go_out(table, seat, heir)
        if table.playing == 1:
            return
        interest = moves.transfer_fees(table, estate)
        if table.cash[heir] >= interest or raise_debt(game, heir, interest):
            table.cash[heir] -= interest
            return
        seat = heir
    estate = table.held[seat]
    log.note(game, log.BANKRUPT, seat, 0)
    for deck in bits(table.cards[seat]):
        put_under(game.luck.piles[deck], JAIL_CARDS[deck])
    moves.go_out(table, seat, BANK)
    if table.playing > 1:
        for deed in bits(estate):
            auction_deed(game, outlook, deed)
