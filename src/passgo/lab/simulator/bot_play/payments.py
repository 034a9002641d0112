"""Bots paying what they owe, or going bankrupt."""

from passgo.bots.heuristic.raising_cash import raise_cash
from passgo.bots.learned.evaluator import Outlook
from passgo.bots.memory import refresh_memory
from passgo.lab.simulator.bot_game import BotGame, note_moves
from passgo.lab.simulator.bot_play.auctions import auction_deed
from passgo.lab.simulator.bot_play.deals import deal_in_debt
from passgo.playout import moves
from passgo.playout.deed_masks import bits
from passgo.playout.flat_table import BANK, worth
from passgo.playout.rules.payments import add_to_pot, go_bankrupt, transfer


def pay(game: BotGame, outlook: Outlook | None, payer: int, payee: int, amount: int) -> bool:
    """To a seat or the `BANK`. False if the payer went bankrupt instead."""
    table = game.table
    if not _find_cash(game, outlook, payer, payee, amount):
        _go_bankrupt(game, outlook, payer, payee)
        return False
    transfer(table, payer, payee, amount)
    return True


def pay_tax(game: BotGame, outlook: Outlook | None, payer: int, amount: int) -> bool:
    paid = pay(game, outlook, payer, BANK, amount)
    if paid:
        add_to_pot(game.table, amount)
    return paid


def _find_cash(game: BotGame, outlook: Outlook | None, seat: int, payee: int, amount: int) -> bool:
    """By a deal, or else from the bank."""
    if game.table.cash[seat] < amount:
        deal_in_debt(game, outlook, seat, payee, amount)
    return game.table.cash[seat] >= amount or raise_debt(game, seat, amount)


def raise_debt(game: BotGame, seat: int, amount: int) -> bool:
    refresh_memory(game.bots[seat].memory, game.table)
    if worth(game.table, seat) < amount:
        return False
    raise_cash(game.table, seat, amount)
    note_moves(game, seat)
    return True


def _go_bankrupt(game: BotGame, outlook: Outlook | None, seat: int, heir: int) -> None:
    table, estate = game.table, go_bankrupt(game, seat, heir)
    if heir != BANK and table.playing > 1:
        interest = moves.transfer_fees(table, estate)
        if _find_cash(game, outlook, heir, BANK, interest):
            transfer(table, heir, BANK, interest)
            return
        estate = go_bankrupt(game, heir, BANK)
    if table.playing > 1:
        for deed in bits(estate):
            auction_deed(game, outlook, deed)
