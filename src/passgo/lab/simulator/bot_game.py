"""A play-out with a bot in each seat."""

from passgo.bots.bot_context import BotContext
from passgo.bots.memory import note_move
from passgo.playout import log
from passgo.playout.fixed_lists import several
from passgo.playout.flat_table import SEATS
from passgo.playout.game import FlatGame, copy_flat_game, copy_into


class BotGame(FlatGame):
    bots: list[BotContext] = several(SEATS, BotContext)
    #: A bit for each seat that plays as a haggler.
    hagglers: int = 0
    #: A bit for each seat whose offers the others always refuse.
    shunned: int = 0
    #: A bit for each seat from which the others take only a set for a set.
    mistrusted: int = 0


def copy_game(target: BotGame, source: BotGame) -> None:
    """All but the log."""
    copy_flat_game(target, source)
    for seat in range(source.table.seats):
        copy_into(target.bots[seat], source.bots[seat])
    target.hagglers, target.shunned = source.hagglers, source.shunned
    target.mistrusted = source.mistrusted


def note_moves(game: BotGame, seat: int) -> None:
    """Pass the moves that a seat has made on the table to the log and to its bot's memory."""
    table = game.table
    for index in range(table.moved):
        log.note(game, log.MOVE, seat, table.moves[index])
        note_move(game.bots[seat].memory, table.moves[index])
    table.moved = 0
