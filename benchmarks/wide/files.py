"""What is done with a record without a server: in Python, and by commands."""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import passgo
from benchmarks.wide.inputs import Figures, Size, timed
from tools.servers import without_settings


def run(*arguments: object) -> None:
    command = [sys.executable, "-m", "passgo", *map(str, arguments)]
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True, env=without_settings())


def python(size: Size) -> Figures:
    yield "read_record", timed(partial(passgo.read_record, size.record))
    record = passgo.read_record(size.record)
    game = record.new_game()
    yield "play it through", timed(lambda: list(record.play(game)))
    seat = game.table.turn
    yield "options", timed(partial(game.options, seat))
    yield "win_chances", timed(partial(passgo.win_chances, game.table))


def commands(size: Size) -> Figures:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "game.json")
        file.write_bytes(size.record)
        for command in ("replay", "verify", "advise", "review"):
            yield command, timed(partial(run, command, file))
