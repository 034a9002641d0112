"""The simulator's loop for a puzzle: games that go on from one answer."""

import numpy as np
from numpy.typing import NDArray

from passgo.bots.learned.evaluator import Outlook
from passgo.lab.simulator.bot_game import BotGame
from passgo.lab.simulator.bot_play.turns import open_managing, play_throw, play_until
from passgo.lab.simulator.games import restart

#: A game that lasts so many more turns is nobody's win.
_MOST_TURNS = 600


def play_on(
    game: BotGame,
    start: BotGame,
    outlook: Outlook | None,
    seed: int,
    first: int,
    seat: int,
    throws: bool,
    won: NDArray[np.int8],
) -> int:
    """Fill `won` from the seed's game `first` on, and give the turns played.

    With `throws` the seat throws at once, so that its bot cannot choose again about jail.
    """
    table, turns = game.table, 0
    for index in range(len(won)):
        restart(game, start, seed, first + index)
        began = table.turns
        if throws:
            play_throw(game, outlook)
        elif table.thrown and table.playing > 1:
            open_managing(game, outlook)
        play_until(game, outlook, began + _MOST_TURNS)
        won[index] = table.seats_in == 1 << seat
        turns += table.turns - began + 1
    return turns
