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
    return snapshot.room, None if saved == b"null" else Game.load(saved)
