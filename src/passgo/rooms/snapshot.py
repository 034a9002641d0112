"""A room's stored form. A game resumes from this, so a later rules fix cannot rewrite its past."""

import msgspec

from passgo.engine.game import Game
from passgo.rooms.state import RoomState

FORMAT = 1


class _Format(msgspec.Struct):
    format: int


class _Snapshot(msgspec.Struct):
    format: int
    room: RoomState
    game: msgspec.Raw


def write(state: RoomState, game: Game | None) -> bytes:
    saved = msgspec.Raw(b"null" if game is None else game.save())
    return msgspec.json.encode(_Snapshot(FORMAT, state, saved))


def read(data: bytes) -> tuple[RoomState, Game | None]:
    found = msgspec.json.decode(data, type=_Format).format
    if found != FORMAT:
        raise ValueError(f"this release reads rooms of format {FORMAT}, not {found}")
    snapshot = msgspec.json.decode(data, type=_Snapshot)
    saved = bytes(snapshot.game)
    if saved == b"null":
        return snapshot.room, None
    if snapshot.room.starter is None:
        snapshot.room.starter = _likely_starter(snapshot.room)
        snapshot.room.uploaded |= _was_uploaded(snapshot.room)
    return snapshot.room, Game.load(saved)


def _was_uploaded(state: RoomState) -> bool:
    """0.1 stored no `uploaded`. Only a record has players who are neither members nor bots."""
    return any(seat.bot_name and not seat.bot for seat in state.seats)


def _likely_starter(state: RoomState) -> int:
    """0.1 stored no `starter`. It is the first host, or 0 if they joined after every player."""
    first_host = (*state.absent_hosts, state.host)[0]
    players = [seat.member for seat in state.seats if seat.member is not None]
    return first_host if first_host <= max(players, default=first_host) else 0
