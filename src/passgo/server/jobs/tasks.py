"""The worker's jobs: all that plays a whole game through. Each may raise `HttpError`."""

import contextlib
import gzip
import random
from collections.abc import Iterator
from typing import NamedTuple, cast

import msgspec

from passgo.analysis.replay import replay
from passgo.analysis.review import review
from passgo.bots.learned.model import Model
from passgo.engine.actions import Action
from passgo.engine.formats.invalid import Invalid
from passgo.engine.formats.record import Record, RefusedAt, read_with_warnings
from passgo.engine.formats.verify import changed_throw
from passgo.engine.game import Game
from passgo.rooms import creation, snapshot
from passgo.rooms.protocol.messages import ListedPlayer
from passgo.rooms.room import Room
from passgo.rooms.room_context import RoomResources
from passgo.server.errors import HttpError
from passgo.server.store.room_version import Version, version_of
from passgo.text.phrase import Phrase, phrase

#: Some 10,000 turns. A longer replay would be too large for a browser.
MOST_ACTIONS = 50_000
#: A snapshot holds a record's dice, and is written again with every action.
LARGEST_SNAPSHOT = 128 * 1024


class Opened(NamedTuple):
    version: Version
    warnings: list[Phrase]


class NewRoomParts(NamedTuple):
    """What a new room needs from the server."""

    creator: creation.Creator
    secret: str
    date: float

    def resources(self) -> RoomResources:
        return RoomResources(random.Random(self.secret))

    def opened(self, room: Room, warnings: list[Phrase]) -> Opened:
        version = version_of(room.first_save(), self.date)
        _check_snapshot(len(version.snapshot))
        return Opened(version, warnings)


class StoredGame(NamedTuple):
    """A game, in a form that is quick to hand to another process."""

    snapshot: bytes
    actions: bytes

    @classmethod
    def of(cls, room: Room, actions: list[Action]) -> "StoredGame":
        return cls(snapshot.write(room.state, room.game), msgspec.json.encode(actions))

    @contextlib.contextmanager
    def record(self) -> Iterator[Record]:
        state, game = snapshot.read(self.snapshot)
        actions = msgspec.json.decode(self.actions, type=list[Action])
        try:
            yield creation.record_of(state, cast("Game", game), actions)
        except Invalid as error:
            raise HttpError(400, error.told) from None
        except RefusedAt as error:
            raise HttpError(409, phrase("error.old_rules", cause=error.told)) from None


def check_length(actions: int) -> None:
    if actions > MOST_ACTIONS:
        limit = phrase("error.long_game", most=MOST_ACTIONS, count=actions)
        raise HttpError(413, limit)


def _check_snapshot(size: int) -> None:
    if size > LARGEST_SNAPSHOT:
        raise HttpError(413, phrase("error.large_start"))


def _position_size(record: Record) -> int:
    try:
        return len(msgspec.json.encode(record.position or None))
    except UnicodeEncodeError:
        raise Invalid("position", phrase("file.bad_text")) from None
    except RecursionError:
        raise Invalid("position", phrase("file.part_too_deep")) from None


@contextlib.contextmanager
def uploaded(data: bytes) -> Iterator[tuple[Record, list[Phrase]]]:
    warnings: list[Phrase] = []
    try:
        record = read_with_warnings(data, warnings.append)
        check_length(len(record.actions))
        _check_snapshot(
            len(record.seed) + len(record.dice) * len("[1,1],") + _position_size(record)
        )
        yield record, warnings[:10]
    except (Invalid, RefusedAt) as error:
        if isinstance(error, RefusedAt) and (changed := changed_throw(record)):
            raise HttpError(400, phrase("file.cannot_open", cause=changed)) from None
        # A misspelt key is often why an action is refused.
        key = "file.cannot_open_because" if warnings else "file.cannot_open"
        raise HttpError(400, phrase(key, cause=error.told, notes=[*warnings[:10]])) from None


def play_on(seat: int | None, data: bytes, new: NewRoomParts) -> Opened:
    with uploaded(data) as (record, warnings):
        room = creation.from_record(record, seat, new.creator, new.resources(), 0)
    return new.opened(room, warnings)


def keep_for_replay(data: bytes, new: NewRoomParts) -> Opened:
    with uploaded(data) as (record, warnings):
        if fairness := record.fairness:
            _check_snapshot(sum(map(len, (fairness.fingerprint, fairness.secret, *fairness.texts))))
        room = creation.for_replay(record, new.creator, new.resources(), 0)
    return new.opened(room, warnings)


def play_from(game: StoredGame, turn: int, seat: int, new: NewRoomParts) -> Opened:
    with game.record() as record:
        room = creation.from_turn(record, turn, seat, new.creator, new.resources(), 0)
    return new.opened(room, [])


def packed_replay(game: StoredGame, players: list[ListedPlayer]) -> bytes:
    state, _ = snapshot.read(game.snapshot)
    with game.record() as record:
        return _packed(replay(record, players, state.former_names))


def packed_review(game: StoredGame, model: Model | None) -> tuple[bytes, list[float | None]]:
    """With each seat's accuracy."""
    with game.record() as record:
        made = review(record, model)
    return _packed(made), [player.accuracy for player in made.players]


def _packed(made: msgspec.Struct) -> bytes:
    return gzip.compress(msgspec.json.encode(made), 6)
