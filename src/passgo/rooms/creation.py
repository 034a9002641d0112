"""Creating a room, new or from a record, and writing a room's record."""

import random
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, get_args

import msgspec

from passgo.bots.profiles import PERSONALITIES, Level
from passgo.engine.actions import Action
from passgo.engine.decisions import waited_on
from passgo.engine.formats.invalid import Invalid
from passgo.engine.formats.record import Record, write_record
from passgo.engine.game import Game
from passgo.rooms.lobby import seating, start
from passgo.rooms.people.names import (
    LONGEST_NAME,
    bot_name,
    distinct_name,
    is_taken,
    read_name,
)
from passgo.rooms.people.presence import Presence
from passgo.rooms.play import animation_times, exits_and_peak_board
from passgo.rooms.room import Room
from passgo.rooms.room_context import RoomContext, RoomResources
from passgo.rooms.spec import RoomSpec
from passgo.rooms.state import (
    TOKENS,
    BotSpec,
    CommandError,
    HostPower,
    RoomSettings,
    RoomState,
    Seat,
)
from passgo.text.boards import DEFAULT_BOARD, Board
from passgo.text.phrase import phrase

Kind = Literal["bots", "learner", "public", "private", "device"]

_SETTINGS: dict[Kind, RoomSettings] = {
    "bots": RoomSettings(turn_timer=0),
    "learner": RoomSettings(seats=2, turn_timer=0),
    "public": RoomSettings(public=True),
    "private": RoomSettings(),
    # No timer on a shared device.
    "device": RoomSettings(turn_timer=0),
}
_OPENED_LOG = 600
_CARRIED_OVER = ("turn", "players", "deeds", "pot", "turns", "rent_percent")


class Creator(NamedTuple):
    person: str
    name: str


def from_state(state: RoomState, resources: RoomResources, now: float) -> Room:
    return Room(RoomContext(state, Presence(state, now), resources, now), version=0, saved=b"")


def from_spec(spec: RoomSpec, creator: Creator, resources: RoomResources, now: float) -> Room:
    """A lobby, whose host has no seat yet."""
    state = spec.lobby(resources)
    state.host = state.add_member(creator.person, distinct_name(creator.name, ()))
    return from_state(state, resources, now)


def new_room(
    kind: Kind,
    creator: Creator,
    resources: RoomResources,
    now: float,
    *,
    contribute: bool = False,
    board: Board = DEFAULT_BOARD,
    level: Level = "normal",
) -> Room:
    """A lobby. A game against "bots" begins at once, or else when its host has contributed."""
    room = from_spec(RoomSpec(_SETTINGS[kind], board=board), creator, resources, now)
    state = room.state
    state.seats[0].member = state.host
    if kind in ("bots", "learner"):
        state.starting, learner = True, kind == "learner"
        state.members[state.host].hinted = learner
        personalities = random.Random(state.code).sample(PERSONALITIES, len(state.seats) - 1)
        for seat, personality in zip(state.seats[1:], personalities, strict=True):
            seating.put_bot(
                state, seat, BotSpec(level, personality, "normal" if learner else "fast")
            )
        if not contribute:
            start.begin(room.context, fill_with_bots=True)
    return room


def hostless(
    spec: RoomSpec, code: str, people: Sequence[Creator], resources: RoomResources, now: float
) -> Room:
    """A game that begins at once, with these in its seats. The spec has a placard."""
    state = spec.lobby(resources)
    state.code, state.host_may_not = code, get_args(HostPower)
    state.paused = bool(spec.round_clock and spec.round_clock.paused_at is not None)
    state.leave_unrated("event")
    for seat, (person, name) in zip(state.seats, people, strict=True):
        seat.member, seat.awaited = state.add_member(person, name), True
    room = from_state(state, resources, now)
    start.begin(room.context, fill_with_bots=False)
    return room


def from_record(
    record: Record, seat: int | None, creator: Creator, resources: RoomResources, now: float
) -> Room:
    """A private game that goes on from the end of a record, with its dice and against bots.

    Raises `Invalid` or `RefusedAt`, as do the two below.
    """
    room, game = _played_through(record, creator, resources, now)
    state, table = room.state, game.table
    if seat is None:
        seat = waited_on(table.decision)[0] if table.decision else table.winner or 0
    _seat_host(state, seat)
    state.phase, state.fairness = "live" if table.winner is None else "over", None
    state.uploaded = state.phase == "over"
    return room


def for_replay(record: Record, creator: Creator, resources: RoomResources, now: float) -> Room:
    """A room that is over and holds a record as it is, finished or not."""
    room, _ = _played_through(record, creator, resources, now)
    room.state.phase, room.state.fairness = "over", record.fairness
    room.state.uploaded = True
    return room


def from_turn(
    record: Record, turn: int, seat: int, creator: Creator, resources: RoomResources, now: float
) -> Room:
    """A new game against bots from the start of one of a record's turns, with fresh dice."""
    game = record.new_game()
    played = record.play(game)
    while game.table.turns < turn and next(played, None):
        pass
    if game.table.turns != turn:
        raise Invalid("turn", phrase("file.no_turn", turn=str(turn)))
    room = _lobby_for(record, game, creator, resources, now)
    state, position = room.state, game.position()
    _seat_host(state, seat)
    if game.table.players[seat].out:
        raise Invalid("seat", phrase("file.seat_was_out", seat=seat, turn=turn))
    state.starting = True
    state.position = {key: position[key] for key in _CARRIED_OVER if key in position}
    room.context.journal.notice(phrase("notice.from_turn", count=turn))
    return room


def _lobby_for(
    record: Record, game: Game, creator: Creator, resources: RoomResources, now: float
) -> Room:
    tokens = [player.get("token") for player in record.players]
    if not all(token in TOKENS and tokens.count(token) == 1 for token in tokens):
        tokens = list(TOKENS)
    seats: list[Seat] = []
    for at, player in enumerate(record.players):
        name = distinct_name(_name_of(player, at), [seat.bot_name for seat in seats])
        seats.append(Seat(TOKENS[TOKENS.index(tokens[at])], bot=_bot_of(player), bot_name=name))
    settings = RoomSettings(seats=len(seats), turn_timer=0)
    spec = RoomSpec(settings, tuple(seats), game.table.settings, record.board)
    room = from_spec(spec, creator, resources, now)
    room.state.leave_unrated("record")
    return room


def _played_through(
    record: Record, creator: Creator, resources: RoomResources, now: float
) -> tuple[Room, Game]:
    game = record.new_game()
    room = _lobby_for(record, game, creator, resources, now)
    state, journal = room.state, room.context.journal
    journal.beats = animation_times.beats(game.opening, 0, "normal")
    was = exits_and_peak_board.Before.of(game.table)
    for action, events in record.play(game):
        journal.actions.append(action)
        journal.beats += animation_times.beats_of_action(
            events, was.turn, "normal", was.decision, game.table
        )
        del journal.beats[:-_OPENED_LOG]
        exits_and_peak_board.note(state, game.table, was, events)
        was = exits_and_peak_board.Before.of(game.table)
    state.step = state.decision_step = len(journal.actions)
    state.starter = state.host
    room.context.take_game(game)
    return room, game


def _seat_host(state: RoomState, seat: int) -> None:
    if not 0 <= seat < len(state.seats):
        raise Invalid("seat", phrase("file.record_lacks_seat", seat=str(seat)))
    known = state.names()
    state.seats[seat] = Seat(state.seats[seat].token, state.host, exit=state.seats[seat].exit)
    for other in state.seats:
        # The bot in the host's old seat needs a name that nobody had in the game.
        if other.bot_name and is_taken(other.bot_name, [state.members[state.host].name]):
            other.bot_name = bot_name([*known, *state.names()])
    used = {other.bot.personality for other in state.seats if other.bot}
    unused = (personality for personality in PERSONALITIES if personality not in used)
    for other in state.seats:
        if other.member is None:
            seating.put_bot(state, other, other.bot or BotSpec(personality=next(unused)))


def _bot_of(player: dict[str, Any]) -> BotSpec | None:
    """Normal plays for a bot that is none of ours."""
    return known_bot(player) or (BotSpec() if player.get("bot") else None)


def known_bot(player: dict[str, Any]) -> BotSpec | None:
    """A record's further keys are free: a room writes an object here, and the arena a name."""
    bot = player.get("bot")
    if isinstance(bot, str):
        bot = dict(zip(("level", "personality"), bot.split(":"), strict=False))
    try:
        return msgspec.convert(bot, BotSpec) if bot else None
    except (msgspec.ValidationError, UnicodeError):
        return None


def _name_of(player: dict[str, Any], seat: int) -> str:
    try:
        return read_name(player["name"][:LONGEST_NAME])
    except CommandError:
        return f"Player {seat + 1}"


def record_of(state: RoomState, game: Game, actions: Sequence[Action]) -> Record:
    """The room's record. It has the secret, seed and whole decks only once the game is over."""
    players: list[dict[str, Any]] = []
    for at, seat in enumerate(state.seats):
        bot = {"bot": msgspec.to_builtins(seat.bot)} if seat.bot else {}
        program = {"program": True} if state.is_program(at) else {}
        players.append({"name": state.name_at(at), "token": seat.token, **bot, **program})
    record = write_record(game, players, actions, secrets=state.phase == "over")
    record.board = state.board
    if state.phase == "over":
        record.fairness = state.fairness
    return record
