"""Many games from one start."""

import numpy as np
from numpy.typing import NDArray

from passgo.bots.learned.evaluator import Outlook
from passgo.lab.simulator.bot_game import BotGame, copy_game
from passgo.lab.simulator.bot_play.turns import open_managing, play_until
from passgo.playout.deed_masks import bits, first_bit
from passgo.playout.dice_and_decks import Stream, below, refresh
from passgo.playout.flat_table import SEATS
from passgo.playout.moves import hand_over
from passgo.playout.rules.turns import inflate

#: In a tally: the wins by seat, then these.
UNFINISHED, TURNS, TALLY_SIZE = range(SEATS, SEATS + 3)


def any_of(stream: Stream, mask: int) -> int:
    """One of the bits, of which there must be some."""
    skipped = below(stream, mask.bit_count())
    for bit in bits(mask):
        if not skipped:
            return bit
        skipped -= 1
    return 0


def restart(game: BotGame, start: BotGame, seed: int, number: int) -> None:
    """A start at turn 0 is a new game: it gets its deal, and someone to begin."""
    copy_game(game, start)
    table, stream = game.table, game.luck.streams[SEATS]
    refresh(game.luck, table.seats, seed, number)
    if table.turns:
        return
    table.turn, table.turns = below(stream, table.seats), 1
    for _ in range(min(table.rules.dealt_deeds, table.free.bit_count() // table.seats)):
        for seat in range(table.seats):
            hand_over(table, 1 << any_of(stream, table.free), seat)
    for seat in range(table.seats):
        game.bots[seat].seed = below(stream, 1 << 30)


def play_games(
    game: BotGame,
    start: BotGame,
    outlook: Outlook | None,
    seed: int,
    numbers: tuple[int, int],
    turns: tuple[int, int],
    tally: NDArray[np.int64],
) -> None:
    """Play the seed's games in a range of `numbers`, and add them to the tally.

    After the first count of `turns` rents start to rise, and after the second the game is stopped.
    """
    table = game.table
    for number in range(numbers[0], numbers[1]):
        restart(game, start, seed, number)
        before = table.turns - 1
        if table.thrown and table.playing > 1:
            open_managing(game, outlook)
        play_until(game, outlook, before + min(turns[0], turns[1]))
        if table.playing > 1 and turns[0] < turns[1]:
            inflate(game)
            play_until(game, outlook, before + turns[1])
        tally[first_bit(table.seats_in) if table.playing == 1 else UNFINISHED] += 1
        tally[TURNS] += min(table.turns - before, turns[1])
