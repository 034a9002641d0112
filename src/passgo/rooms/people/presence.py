"""Who is connected, and since when. None of it is saved."""

from passgo.rooms.state import RoomState


class Presence:
    """A link is one socket of a device. All the members on a device come and go together."""

    def __init__(self, state: RoomState, now: float) -> None:
        #: The `person` of each link that speaks for members.
        self.links: dict[int, str] = {}
        #: The same for big screens, let in or not. One that holds players is in `links` too.
        self.screens: dict[int, str] = {}
        #: The links of those who came after the end of the game, and are no members.
        self.onlookers: set[int] = set()
        self._state = state
        self._changed: dict[str, float] = {}
        self._woke = self._last_left = now
        self._uncounted_since: float | None = None

    def __contains__(self, member: int) -> bool:
        known = self._state.members.get(member)
        return known is not None and known.person in self.links.values()

    def members(self) -> set[int]:
        persons = set(self.links.values())
        return {key for key, member in self._state.members.items() if member.person in persons}

    def add(self, link: int, person: str, now: float) -> None:
        if person not in self.links.values():
            self._changed[person] = now
        self.links[link] = person

    def unlink(self, link: int, now: float) -> None:
        """The link no longer speaks for members. A screen stays a screen."""
        person = self.links.pop(link, None)
        if person is not None and person not in self.links.values():
            self._changed[person] = self._last_left = now

    def drop(self, link: int, now: float) -> None:
        if link in self.onlookers or link in self.screens:
            self.onlookers.discard(link)
            self.screens.pop(link, None)
            self._last_left = now
        self.unlink(link, now)

    def links_of(self, person: str) -> list[int]:
        return [link for link, linked in self.links.items() if linked == person]

    def since(self, member: int) -> float:
        """When the member last came or went."""
        return self._changed.get(self._state.members[member].person, self._woke)

    def count_absence(self, now: float, *, on: bool) -> None:
        """While it is off, no time counts as anyone's absence."""
        start, self._uncounted_since = self._uncounted_since, None if on else now
        if start is None:
            return
        for person, since in self._changed.items():
            if person not in self.links.values():
                self._changed[person] = min(now, since + now - start)
        self._woke = min(now, self._woke + now - start)

    def forget(self, person: str) -> None:
        self._changed.pop(person, None)

    @property
    def empty_since(self) -> float | None:
        return None if self.links or self.onlookers or self.screens else self._last_left
