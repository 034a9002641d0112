"""What a player of the arena did wrong."""

import json

import msgspec

from passgo.bots.bot import Choice
from passgo.engine.actions import Timeout
from passgo.engine.formats.position import write_position
from passgo.engine.table import Table
from passgo.text.phrase import verbatim


class Faults(msgspec.Struct):
    count: int = 0
    #: The first cause, with the position if it was a move.
    first: str = ""

    def note(self, cause: str, table: Table | None = None) -> None:
        self.count += 1
        if not self.first:
            position = f" Position: {json.dumps(write_position(table))}" if table else ""
            self.first = f"{cause.rstrip('.')}.{position}"

    def time_out(self, table: Table, seat: int, cause: str) -> Choice:
        """Note a failed move, and give the one that is played in its place."""
        self.note(cause, table)
        return Choice(Timeout(seat), verbatim(f"It times out, since {cause}"))
