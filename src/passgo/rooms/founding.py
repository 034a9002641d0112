"""The ways in which a room comes to be, and the record that it gives back."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

import msgspec

from passgo.engine.actions import Action
from passgo.engine.frames import waited_on
from passgo.engine.game import Game
from passgo.engine.invalid import Invalid
from passgo.engine.record import Record, write_record
from passgo.engine.settings import Settings
from passgo.rooms import hosting, pace, seating
from passgo.rooms.messages import Beat
from passgo.rooms.names import LONGEST_NAME, new_code, read_name
from passgo.rooms.presence import Presence
from passgo.rooms.room import Room
from passgo.rooms.scene import Scene, Supplies
from passgo.rooms.state import TOKENS, BotSpec, Declined, RoomSettings, RoomState, Seat

Kind = Literal["bots", "public", "private"]

_SETTINGS: dict[Kind, RoomSettings] = {
    "bots": RoomSettings(turn_timer=0),
    "public": RoomSettings(public=True),
    "private": RoomSettings(),
}
_OPENED_LOG = 600


class Founder(NamedTuple):
    person: str
    name: str


def from_state(state: RoomState, supplies: Supplies, now: float) -> Room:
    return Room(Scene(state, Presence(now), supplies, now), version=0, saved=b"")


def _with_host(
    founder: Founder, settings: RoomSettings, seat: int, supplies: Supplies, now: float
) -> Room:
    seats = [Seat(token) for token in TOKENS[: settings.seats]]
    state = RoomState(new_code(supplies.entropy), settings, Settings(), seats)
    state.host = seats[seat].member = state.add_member(*founder)
    return from_state(state, supplies, now)


def new_room(kind: Kind, founder: Founder, supplies: Supplies, now: float) -> Room:
    """A lobby; or, for "bots", a game that has already begun."""
    room = _with_host(founder, _SETTINGS[kind], 0, supplies, now)
    if kind == "bots":
        hosting.begin(room.scene, fill_with_bots=True)
    return room


def from_record(
    record: Record, seat: int | None, founder: Founder, supplies: Supplies, now: float
) -> Room:
    """A private game that goes on from the end of a record, with bots in all seats but one.

    Raises `Invalid` or `RefusedAt`.
    """
    game = record.new_game()
    actions: list[Action] = []
    beats: list[Beat] = pace.beats(game.opening, 0, "normal")
    turn = game.table.turns
    for action, events in record.play(game):
        actions.append(action)
        beats += pace.beats(events, turn, "normal")
        del beats[:-_OPENED_LOG]
        turn = game.table.turns
    table = game.table
    if seat is None:
        seat = waited_on(table.decision)[0] if table.decision else table.winner or 0
    if not 0 <= seat < len(table.players):
        raise Invalid("seat", f"the record has no seat {seat}")

    settings = RoomSettings(seats=len(table.players), turn_timer=0)
    room = _with_host(founder, settings, seat, supplies, now)
    scene, state = room.scene, room.scene.state
    for place, name in zip(state.seats, record.names, strict=True):
        place.bot_name = _usable_name(name) if place.member is None else ""
        seating.put_bot(state, place, BotSpec() if place.member is None else None)
    state.rules, state.phase = table.settings, "live" if table.winner is None else "over"
    state.step = state.decision_step = len(actions)
    scene.take_game(game)
    scene.journal.actions, scene.journal.beats = actions, beats
    return room


def _usable_name(name: str) -> str:
    try:
        return read_name(name[:LONGEST_NAME])
    except Declined:
        return ""


def record_of(state: RoomState, game: Game, actions: Sequence[Action]) -> Record:
    """The room's record. It has the seed and whole decks only once the game is over."""
    players: list[dict[str, Any]] = []
    for at, seat in enumerate(state.seats):
        bot = {"bot": msgspec.to_builtins(seat.bot)} if seat.bot else {}
        players.append({"name": state.name_at(at), "token": seat.token, **bot})
    return write_record(game, players, actions, secrets=state.phase == "over")
