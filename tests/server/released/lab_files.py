"""What is stored with no server: a saved game, a training run, and mined puzzles."""

import json

import passgo
from passgo.bots.learned.model import SHIPPED, Model
from passgo.engine.actions import spelled
from passgo.lab.puzzles import mine, puzzle
from passgo.lab.simulator.runtime import PlainRuntime
from passgo.lab.train.checkpoint import TrainingPlan
from passgo.lab.train.rounds import train

TRAINING = TrainingPlan("kept", rounds=1, games=1)


def make(target):
    _saved_game(target)
    train(PlainRuntime(), TRAINING, target / "training")
    _mining(target / "mining")


def _saved_game(target):
    """It is saved in an auction. The moves that followed show its coming dice and cards."""
    game, bot = passgo.Game(3, {"free_parking": "pot"}, seed="kept"), passgo.Bot("textbook")

    def play():
        game.apply(action := bot.decide(game.table, game.waiting().seats[0]))
        return spelled(action)

    while game.table.turns < 20 or not isinstance(game.waiting(), passgo.ForBuy):
        play()
    game.apply(passgo.Decline(game.table.turn))
    (target / "saved-game.json").write_bytes(game.save())
    sequel = {"actions": [play() for _ in range(150)], "position": game.position()}
    (target / "saved-game-sequel.json").write_text(json.dumps(sequel) + "\n", encoding="utf-8")


def _mining(target):
    """It has one of each kind of the shipped puzzles."""
    shipped, model = puzzle.read_puzzles(puzzle.SHIPPED), Model.load(SHIPPED)
    some = [*{each.kind: each for each in shipped.puzzles}.values()]
    mining = mine.Mine(target, "kept", model, None)
    mine._append(mining._games_file, mine._Mined(puzzle.FORMAT, "kept", [*puzzle.KINDS], some))
    mine._append(mining._tests_file, mine._Tested(puzzle.FORMAT, some[0].id, some[0]))
    (target / "puzzles.json.gz").write_bytes(puzzle.to_bytes(some, shipped.model))
