"""What a room's commands work on."""

import random
from dataclasses import dataclass, field

from passgo.bots.learned.model import Model
from passgo.engine.game import Game
from passgo.rooms.journal import Journal
from passgo.rooms.live.match import Match
from passgo.rooms.people.presence import Presence
from passgo.rooms.protocol.messages import TurnedAway
from passgo.rooms.state import CommandError, RoomState, Seat
from passgo.text.phrase import phrase


@dataclass(frozen=True, slots=True)
class Supplies:
    """What rooms need from outside: randomness for seeds, codes and keys, and the bots' model."""

    entropy: random.Random = field(default_factory=random.SystemRandom)
    model: Model | None = None

    def secret(self) -> str:
        return f"{self.entropy.getrandbits(256):064x}"


@dataclass(slots=True)
class RoomContext:
    state: RoomState
    presence: Presence
    supplies: Supplies
    now: float
    journal: Journal = field(default_factory=Journal)
    match: Match | None = None

    @property
    def attended(self) -> bool:
        """Whether a player or spectator is connected. Those who are knocking do not count."""
        members = self.state.members
        return any(not members[member].knocking for member in self.presence.links.values())

    def take_game(self, game: Game) -> Match:
        self.match = Match(self.state, game, self.journal, self.supplies.model, self.now)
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

    def require_host(self, member: int) -> None:
        if member != self.state.host:
            raise CommandError(phrase("room.host_only"))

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

    def send_away(self, member: int, farewell: TurnedAway) -> None:
        """Close all of a member's links."""
        for link in self.presence.links_of(member):
            self.presence.drop(link, self.now)
            self.journal.farewells.append((link, farewell))
