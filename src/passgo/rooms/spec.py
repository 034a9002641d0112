"""A room spec: all that it takes to open a room, apart from its people."""

from typing import NamedTuple

from msgspec.structs import replace

from passgo.engine.fairness import Fairness
from passgo.engine.settings import Settings
from passgo.rooms.people.names import new_code
from passgo.rooms.room_context import RoomResources
from passgo.rooms.state import TOKENS, HostPower, Placard, RoomSettings, RoomState, RoundClock, Seat
from passgo.text.boards import DEFAULT_BOARD, Board


class RoomSpec(NamedTuple):
    #: With the time control.
    settings: RoomSettings
    #: Without any, the room has as many empty seats as its settings say.
    seats: tuple[Seat, ...] = ()
    rules: Settings = Settings()
    board: Board = DEFAULT_BOARD
    host_may_not: tuple[HostPower, ...] = ()
    placard: Placard | None = None
    round_clock: RoundClock | None = None

    @classmethod
    def like(cls, state: RoomState) -> "RoomSpec":
        """For another game at the same table."""
        seats = (Seat(s.token, s.member, s.bot, s.bot_name if s.bot else "") for s in state.seats)
        return cls(state.settings, tuple(seats), state.rules, state.board, state.host_may_not)

    def lobby(self, resources: RoomResources) -> RoomState:
        """With a new code and secret, and no members yet."""
        seats = self.seats or map(Seat, TOKENS[: self.settings.seats])
        return RoomState(
            new_code(resources.entropy),
            self.settings,
            self.rules,
            [replace(seat) for seat in seats],
            fairness=Fairness.promise(resources.secret()),
            board=self.board,
            host_may_not=self.host_may_not,
            placard=self.placard,
            round_clock=self.round_clock,
        )
