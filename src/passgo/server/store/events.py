"""Tournaments, as they are stored."""

from passgo.server.store.rows import Change, Query, Transaction


class EventTables:
    def __init__(self, read: Query, write: Change, write_together: Transaction) -> None:
        self._read, self._write, self._write_together = read, write, write_together
