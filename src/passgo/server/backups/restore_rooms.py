"""Putting one room together from a damaged database and its backups."""

import contextlib
import itertools
import sqlite3
import time
from collections.abc import Iterable
from typing import Any, NamedTuple

import msgspec

from passgo.engine.actions import Action
from passgo.rooms import operator_actions, recovery, snapshot
from passgo.rooms.effects import Finished
from passgo.rooms.room import Room
from passgo.rooms.room_context import RoomContext, RoomResources
from passgo.server.backups.audit import RoomRows
from passgo.server.backups.salvage import Salvage
from passgo.server.store import rows, schema
from passgo.server.store.checksum import checksum, is_intact
from passgo.server.store.errors import Damaged
from passgo.server.store.room_version import version_of
from passgo.server.store.sqlite import ONE_SAVE
from passgo.text.phrase import phrase

_LOST_BEATS = msgspec.json.encode(rows.LOST_BEATS)


class _Restored(NamedTuple):
    saved: bytes
    entries: list[Any]
    #: Its moves may not be all that were played, or its people not the latest.
    went_back: bool = False
    old_people: bool = False


def restore_room(
    code: str,
    new: sqlite3.Connection,
    damaged: Salvage | None,
    backups: Iterable[Salvage],
    *,
    gone_back: bool,
) -> str | None:
    """Write it to `new`, and return what it has lost. `backups` are newest first."""
    now = RoomRows.read(damaged.db, code) if damaged else RoomRows(code, None, None, [], [])
    then = RoomRows(code, None, None, [], [])
    whole = _is_whole(now)
    # Whichever backup is the newest may be ahead of a file that has gone back.
    for backup in itertools.islice(backups, 1 if whole else None):
        found = RoomRows.read(backup.db, code)
        # Most rooms are as they were at the backup, and need no second check.
        if whole if found == now else _is_whole(found):
            then = found
            break
    restored = _from_snapshot(now, then) or _from_history(now, then, damaged)
    if restored is None:
        # An empty row, so that its players are told.
        new.execute("INSERT INTO rooms VALUES (?, 1, 'live', 0, 0, x'', x'', 0)", (code,))
        return "it cannot be put together. Its players are told so. passgo admin can delete it."
    if gone_back:
        unfinished = snapshot.read(restored.saved)[0].phase != "over"
        restored = restored._replace(went_back=unfinished, old_people=True)
    return _write(new, restored, now, then)


def _is_whole(room: RoomRows) -> bool:
    with contextlib.suppress(Damaged):
        room.check()
        return True
    return False


def _is_intact(entry: Any) -> bool:
    version, actions, stored, _ = entry
    return stored is None if actions is None else is_intact(actions, stored, version)


def _actions(entries: list[Any]) -> list[Action]:
    return rows.read_actions([entry[:3] for entry in entries if entry[1] is not None])


def _from_snapshot(now: RoomRows, then: RoomRows) -> _Restored | None:
    """If the damaged file has the room's latest snapshot. The backup fills gaps in its history."""
    try:
        step = now.state().step
    except Damaged:
        return None
    assert now.room
    version, saved, *_, played = now.room
    if then.room and then.room[0] > version and not (_is_date(played) and played > then.room[4]):
        return None
    own = [entry for entry in now.entries if _is_intact(entry)]
    if len(_actions(own)) == step:
        return _Restored(saved, own)
    both = sorted({entry[0]: entry for entry in (*then.entries, *own)}.values())
    state, game = snapshot.read(saved)
    state.history_lost = False
    with contextlib.suppress(ValueError):
        # A backup from before an earlier restore may hold other moves under the same versions.
        again = snapshot.read(recovery.rebuild(recovery.write_setup(state, game), _actions(both)))
        if again[0].step == step and game and again[1] and again[1].save() == game.save():
            return _Restored(saved, both)
    return _Restored(saved, own)


def _from_history(now: RoomRows, then: RoomRows, damaged: Salvage | None) -> _Restored | None:
    """The backup's room, and after it the newer moves, as far as they have no gap."""
    since = then.room[0] if then.room else 0
    until = damaged.unbroken_until(now.code, since) if damaged else 0
    newer = [entry for entry in now.entries if entry[0] > since]
    unbroken = [*itertools.takewhile(lambda e: e[0] <= until and _is_intact(e), newer)]
    behind = bool(then.entries) and not any(e[0] >= then.entries[-1][0] for e in now.entries)
    own_setup = None if behind and now.entries else now.setup
    entries = then.entries + unbroken
    if setup := own_setup or (unbroken and then.setup):
        with contextlib.suppress(ValueError):
            actions = _actions(entries)
            saved = recovery.rebuild(setup, actions)
            state = snapshot.read(saved)[0]
            listed = rows.step_in(now.code, now.room[3]) if now.room else None
            read_through = bool(damaged and "entries" in damaged.sound and unbroken == newer)
            whole = not behind and (
                (own_setup and state.phase == "lobby")
                or listed == len(actions)
                or (read_through and now.entries and (listed or 0) < len(actions))
            )
            return _Restored(saved, entries, not whole, not own_setup)
    if then.room is None:
        return None
    return _Restored(then.room[1], then.entries, then.state().phase != "over", old_people=True)


def _is_date(played: object) -> bool:
    return isinstance(played, float) and 0 < played < 2**36


def _write(
    new: sqlite3.Connection, restored: _Restored, now: RoomRows, then: RoomRows
) -> str | None:
    code, lost = now.code, []
    entries = [
        (code, version, actions, beats and _readable(beats), stored)
        for version, actions, stored, beats in restored.entries
    ]
    lines = {v: line for v, line in (*then.chat, *now.chat) if rows.decoded(line, rows.CHAT_LINE)}
    chat = [(code, *line) for line in sorted(lines.items())[-schema.CHAT_KEPT :]]
    version = max((1, *lines, *(entry[0] for entry in restored.entries)))
    dates = [room[4] for room in (now.room, then.room) if room and _is_date(room[4])]
    room = Room.load(restored.saved, version, RoomResources(), 0.0)
    state, turn = room.state, room.game.table.turns if room.game else 0
    history_lost = len(_actions(restored.entries)) != state.step
    if restored.went_back:
        room.announce(phrase("notice.went_back", count=turn))
        place = f"turn {turn}" if room.game else "its lobby"
        lost.append(f"it is back at {place}, and any later moves are lost. Its players are told.")
    elif not (now.room and now.room[1] == restored.saved) and state.phase != "over":
        room.announce(phrase("notice.rebuilt"))
    if history_lost:
        lost.append("the game is as it was, but it has no record, replay or review.")

    def note_losses(context: RoomContext) -> None:
        context.state.history_lost = history_lost
        if restored.went_back:
            recovery.note_going_back(context)
        if restored.old_people:
            operator_actions.withdraw_trust(context)

    if any(kept[3] != was[3] for kept, was in zip(entries, restored.entries, strict=True)):
        lost.append("a part of its log is lost.")
    if any(version not in lines for version, _ in now.chat):
        lost.append("a part of its chat is lost.")
    first = (
        code,
        version,
        max(dates, default=time.time()),
        restored.saved,
        checksum(restored.saved, version),
    )
    new.execute("INSERT INTO rooms VALUES (?, ?, '', 0, ?, x'', ?, ?)", first)
    new.executemany("INSERT INTO entries VALUES (?, ?, ?, ?, ?)", entries)
    new.executemany("INSERT INTO chat VALUES (?, ?, ?)", chat)
    # One more save writes its listing, setup and people, and has any game counted.
    save = room.first_save(note_losses)
    save.effects = [Finished()] if room.game else []
    new.execute(f"INSERT INTO saves VALUES {ONE_SAVE}", version_of(save, 0)._replace(played=None))
    return " Also, ".join(lost) or None


def _readable(beats: bytes) -> bytes:
    return beats if rows.decoded(beats, rows.BEATS) else _LOST_BEATS
