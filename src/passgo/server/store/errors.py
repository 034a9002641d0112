"""What a store raises."""


class StoreError(Exception):
    """The store could not do what was asked, and nothing of it was done."""


class Outdated(StoreError):
    """The stored room is not, or may no longer be, the one in memory. Load it again."""


class Damaged(StoreError):
    """What was read is not what was written. Asking again will not help."""


class Elsewhere(Exception):
    """Another node is running the room."""

    def __init__(self, node: str) -> None:
        super().__init__(node)
        self.node = node


class InUse(StoreError):
    """Another process has locked the data folder."""
