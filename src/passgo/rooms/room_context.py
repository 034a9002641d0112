"""What a room's commands work on."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field

from passgo.bots.learned.model import Model
from passgo.engine.game import Game
from passgo.rooms.journal import Journal
from passgo.rooms.people.presence import Presence
from passgo.rooms.play.match import Match
from passgo.rooms.protocol.messages import TurnedAway
from passgo.rooms.state import CommandError, HostPower, RoomState, Seat
from passgo.text.phrase import phrase


@dataclass(frozen=True, slots=True)
class RoomResources:
    """What rooms need from outside: randomness for seeds, codes and keys, and the bots' model."""

    entropy: random.Random = field(default_factory=random.SystemRandom)
    model: Model | None = None
    #: The date, in seconds since 1970, at which a room's `now` was 0.
    epoch: Callable[[], float] = float
    #: The same by the server's calendar, which stands still while no server runs.
    calendar_epoch: Callable[[], float] = float

    def secret(self) -> str:
        return f"{self.entropy.getrandbits(256):064x}"


@dataclass(slots=True)
class RoomContext:
    state: RoomState
    presence: Presence
    resources: RoomResources
    now: float
    journal: Journal = field(default_factory=Journal)
    match: Match | None = None

    @property
    def date(self) -> float:
        return self.resources.epoch() + self.now

    @property
    def attended(self) -> bool:
        """Whether a player or spectator is connected: not one who knocks, nor a mere screen."""
        state, presence = self.state, self.presence
        return any(
            not state.members[member].knocking
            and (link not in presence.screens or state.has_stake(member))
            for link, person in presence.links.items()
            if (member := state.member_of(person)) is not None
        )

    @property
    def in_play(self) -> bool:
        """Whether the game goes on. Spectators alone keep only a table of bots going."""
        state = self.state
        # The other tables of its round wait for this one.
        if state.placard:
            return state.called or bool(self.presence.links or self.presence.screens)
        if self.match and state.over_days and self.match.people_in():
            return True
        if self.match and all(state.seats[at].bot for at in self.match.table.seats_in()):
            return self.attended
        return any(map(state.has_stake, self.presence.members()))

    @property
    def people(self) -> set[str]:
        known = (member.person for member in self.state.members.values())
        return {*known, *self.presence.screens.values()}

    def speaker(self, link: int) -> int | None:
        """The first member of a link's device, if it has been let in."""
        member = self.state.member_of(self.presence.links.get(link, ""))
        return None if member is None or self.state.members[member].knocking else member

    def take_game(self, game: Game) -> Match:
        self.match = Match(self.state, game, self.journal, self.resources.model, self.now)
        self.match.epoch = self.resources.calendar_epoch
        return self.match

    def live(self) -> Match:
        if self.match is None or self.state.phase != "live":
            raise CommandError(
                phrase("refusal.game_over") if self.match else phrase("room.not_started")
            )
        return self.match

    def require_lobby(self) -> None:
        if self.state.phase != "lobby":
            raise CommandError(phrase("room.started"))
        if self.state.starting:
            raise CommandError(phrase("room.starting"))

    def require_host(self, member: int, power: HostPower) -> None:
        if not self.state.hosts(member):
            raise CommandError(phrase("room.no_host" if self.state.placard else "room.host_only"))
        if power in self.state.host_may_not:
            raise CommandError(phrase("room.host_may_not"))

    def require_member(self, member: int) -> None:
        if member not in self.state.members:
            raise CommandError(phrase("room.person_gone"))

    def seat(self, index: int) -> Seat:
        if index >= len(self.state.seats):
            raise CommandError(phrase("room.no_seat"))
        return self.state.seats[index]

    def own_seat(self, member: int) -> int:
        """The seat of a member who is playing in the live game."""
        match, seat = self.live(), self.state.seat_of(member)
        if seat is None:
            raise CommandError(phrase("room.watching"))
        if match.table.players[seat].out:
            raise CommandError(phrase("refusal.out"))
        return seat

    def send_away(self, person: str, farewell: TurnedAway) -> None:
        """Close all of a device's links. A screen goes on as a mere screen."""
        for link in self.presence.links_of(person):
            self.presence.unlink(link, self.now)
            if link not in self.presence.screens:
                self.journal.farewells.append((link, farewell))
