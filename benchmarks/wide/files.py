"""What is done without a server: in Python, and by commands."""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import passgo
from benchmarks.wide.inputs import Size
from benchmarks.wide.timing import Figures, timed
from tools.servers import without_settings


def run(*arguments: object) -> None:
    command = [sys.executable, "-m", "passgo", *map(str, arguments)]
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True, env=without_settings())


def python(size: Size) -> Figures:
    yield "read_record", timed(partial(passgo.read_record, size.record))
    record = passgo.read_record(size.record)
    game = record.new_game()
    yield "play it through", timed(lambda: list(record.play(game)))
    waiting = game.waiting()
    assert waiting
    seat = waiting.seats[0]
    yield "options", timed(partial(game.options, seat))
    yield "win_chances", timed(partial(passgo.win_chances, game.table))
    yield "Smartest's move", timed(partial(passgo.Bot("smartest").decide, game.table, seat))


def commands(size: Size) -> Figures:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "game.json")
        file.write_bytes(size.record)
        for command in ("replay", "verify", "advise", "review"):
            yield command, timed(partial(run, command, file))


def lab(size: Size) -> Figures:
    """The simulator is first run once for each command, so that compiling it is not counted."""
    games = f"--games={size.batch}"
    yield "arena", timed(partial(run, "arena", "smartest", "expert", "hard", "normal", games))
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "game.json")
        file.write_bytes(size.record)
        run("odds", file, "--games=1")
        yield "odds, 1,000 games", timed(partial(run, "odds", file, "--games=1000"))
        run("train", "--rounds=1", "--games=1", "--out", Path(folder, "first"))
        yield "train", timed(partial(run, "train", "--rounds=1", games, "--out", Path(folder, "m")))
    run("puzzles", "check", "--sample=1", "--games=2")
    yield "puzzles check", timed(partial(run, "puzzles", "check", "--sample=5", games))
