"""Simulated games, read back for the engine."""

from copy import deepcopy

import numpy as np

from passgo.engine.board import DECKS
from passgo.engine.game import Game
from passgo.lab.simulator.bot_game import BotGame
from passgo.lab.simulator.games import TALLY_SIZE, play_games
from passgo.lab.simulator.starts import from_game, seat_haggler
from passgo.lab.yardsticks.haggler_styles import HAGGLER_STYLES
from passgo.playout import log
from passgo.playout.dice_and_decks import refresh


def simulate(runtime, game, contexts, seed, turns, models=(), haggled=None):
    """Play on from a new game. Gives the end, the actions, and the engine's game with that luck."""
    start = from_game(game, contexts)
    if haggled:
        seat_haggler(start, haggled, HAGGLER_STYLES[haggled], model=1)
    playout, tally = runtime.load(BotGame(logging=True)), np.zeros(TALLY_SIZE, np.int64)
    outlook = runtime.outlook(models) if models else None
    play = runtime.kernel(play_games)
    play(playout, runtime.load(start), outlook, seed, (0, 1), (turns, turns), tally)

    entries = list(log.read(playout.log[: playout.logged]))
    luck = deepcopy(start.luck)
    refresh(luck, 0, seed, 0)
    chance, chest = (
        [cards[card] for card in pile.cards]
        for cards, pile in zip(DECKS.values(), luck.piles, strict=True)
    )
    dice = game.luck.throws_so_far() + [entry for entry in entries if isinstance(entry, tuple)]
    players, settings = len(contexts), game.table.settings
    again = Game(players, settings, dice=dice, chance=chance, chest=chest, deal=game.luck.deal)
    return playout.table, [entry for entry in entries if not isinstance(entry, tuple)], again
