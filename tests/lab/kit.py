"""Running the arena's commands, and users' bots to seat there."""

import json
from typing import ClassVar

from typer.testing import CliRunner

from passgo import Bot
from passgo.cli import app


def passgo(line, *more):
    return CliRunner().invoke(app, [*line.split(), *map(str, more)], catch_exceptions=False)


def arena(line, *more):
    result = passgo(f"arena --json --jobs 1 {line}", *more)
    assert result.exit_code == 0, result.stderr
    return {**json.loads(result.stdout), "cpu_seconds": None, "stderr": result.stderr}


class Listener(Bot):
    """What each one hears is in `heard`, under its key."""

    heard: ClassVar[dict] = {}

    def __init__(self, key, name="normal"):
        super().__init__(name)
        self.events = self.heard[key] = []

    def hear(self, events, seat):
        assert events
        self.events += events


class Vandal(Bot):
    def __init__(self):
        super().__init__("normal")

    def hear(self, events, seat):
        setattr(events[0], events[0].__struct_fields__[0], 7)


LISTENER, VANDAL = f"{__name__}:Listener", f"{__name__}:Vandal"
