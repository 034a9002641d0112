"""Each person's progress in puzzles."""

from passgo.server.store.rows import Change, Query, Transaction


class PuzzleProgress:
    def __init__(self, read: Query, write: Change, write_together: Transaction) -> None:
        self._read, self._write, self._write_together = read, write, write_together
