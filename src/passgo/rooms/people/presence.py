"""Who is connected, and since when. None of it is saved."""


class Presence:
    """A link is one socket; a member with two tabs has two."""

    __slots__ = ("_changed", "_last_left", "_woke", "links", "onlookers")

    def __init__(self, now: float) -> None:
        self.links: dict[int, int] = {}
        #: The links of those who came after the end of the game, and are no members.
        self.onlookers: set[int] = set()
        self._changed: dict[int, float] = {}
        self._woke = self._last_left = now

    def __contains__(self, member: int | None) -> bool:
        return member in self.links.values()

    def add(self, link: int, member: int, now: float) -> None:
        if member not in self:
            self._changed[member] = now
        self.links[link] = member

    def drop(self, link: int, now: float) -> None:
        if link in self.onlookers:
            self.onlookers.remove(link)
            self._last_left = now
        member = self.links.pop(link, None)
        if member is not None and member not in self:
            self._changed[member] = self._last_left = now

    def links_of(self, member: int) -> list[int]:
        return [link for link, linked in self.links.items() if linked == member]

    def since(self, member: int) -> float:
        """When the member last came or went."""
        return self._changed.get(member, self._woke)

    def discount(self, start: float, now: float) -> None:
        """Count none of the time since `start` as anyone's absence."""
        for member, since in self._changed.items():
            if member not in self:
                self._changed[member] = min(now, since + now - start)
        self._woke = min(now, self._woke + now - start)

    def forget(self, member: int) -> None:
        self._changed.pop(member, None)

    @property
    def empty_since(self) -> float | None:
        return None if self.links or self.onlookers else self._last_left
