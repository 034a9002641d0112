"""Where each person's notices go, and those that are yet to be sent."""

from passgo.server.store.rows import Change, Query, Transaction


class NoticeTables:
    def __init__(self, read: Query, write: Change, write_together: Transaction) -> None:
        self._read, self._write, self._write_together = read, write, write_together
