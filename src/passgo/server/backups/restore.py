"""A sound database, from a backup and whatever is newer and whole in a damaged one."""

import contextlib
import itertools
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from passgo.rooms.people.names import is_code
from passgo.server.backups import audit, restore_events, restore_people, salvage
from passgo.server.backups.restore_rooms import restore_room
from passgo.server.backups.salvage import Salvage
from passgo.server.store import careers, checks, row_seals, schema, sqlite_files
from passgo.server.store.checksum import is_intact
from passgo.server.store.errors import Damaged, StoreError
from passgo.server.store.sqlite import SAVING


class Losses(NamedTuple):
    lost: list[str]
    #: What the host must do.
    redo: list[str]


class Restored(NamedTuple):
    rooms: int
    backup: Path | None
    #: Where the file that was replaced is now.
    kept: Path | None
    #: Why any file was of no use.
    passed_over: list[str]
    losses: Losses


def restore(folder: Path, backups: Sequence[Path], *, chosen: bool) -> Restored:
    """`backups` are newest first. One that was `chosen` must be good. Raises `StoreError`."""
    path = folder / sqlite_files.FILE_NAME
    if not (backups or sqlite_files.traces_of(path)):
        raise StoreError("there are no saved games or backups. Try --data, or name a backup.")
    with sqlite_files.plain_errors(), contextlib.ExitStack() as stack:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        stack.enter_context(contextlib.closing(sqlite_files.lock(folder)))
        # For a working copy of each source, and for the result.
        sqlite_files.check_space(folder, 2 * sum(map(sqlite_files.size_of, [path, *backups[:1]])))
        passed_over: list[str] = []
        with contextlib.ExitStack() as sources:
            good = _GoodBackups(backups, folder, sources, passed_over.append)
            damaged, backup = None, next(iter(good), None)
            if chosen and backup is None:
                raise StoreError(f"{passed_over[0]}. Nothing was changed.")
            try:
                damaged = sources.enter_context(salvage.of(path, folder))
            except Damaged as damage:
                passed_over.append(str(damage))
            spare = row_seals.read_spare(folder)
            if chosen and backup and _is_foreign(backup, damaged, spare):
                raise StoreError(
                    f"{good.newest} is a backup of another site. Nothing was changed. To open it,"
                    " name an empty folder with --data."
                )
            if not (damaged or backup):
                raise StoreError(
                    f"{'; '.join(passed_over)}; and there is no good backup. Name one, or move"
                    " these files away to start with no games."
                )
            fresh = folder / f"restored{sqlite_files.PART}"
            with sqlite_files.new_file(fresh) as new:
                losses = put_together(new, damaged, good, spare)
                (rooms,) = new.execute("SELECT count(*) FROM rooms").fetchone()
        kept = _set_aside(path)
        fresh.replace(path)
        (folder / row_seals.SPARE_NAME).unlink(missing_ok=True)
    return Restored(rooms, good.newest, kept, passed_over, losses)


def _is_foreign(
    backup: Salvage, damaged: Salvage | None, spare: row_seals.AccessRows | None
) -> bool:
    """It takes the word of both files, since either may be damaged."""
    theirs, ours = backup.tally(), damaged.tally() if damaged else None
    return bool(theirs and ours and spare and theirs[0] != ours[0] == spare.site)


class _GoodBackups:
    """Each is checked and opened when it is first needed. Most restores need only the newest."""

    def __init__(
        self,
        paths: Sequence[Path],
        scratch: Path,
        stack: contextlib.ExitStack,
        pass_over: Callable[[str], None],
    ) -> None:
        self.newest: Path | None = None
        self._opened: list[Salvage] = []
        self._paths = iter(paths)
        self._scratch, self._stack, self._pass_over = scratch, stack, pass_over

    def __iter__(self) -> Iterator[Salvage]:
        yield from self._opened
        for path in self._paths:
            try:
                checks.check_file(path)
            except StoreError as error:
                self._pass_over(str(error).rstrip("."))
                continue
            self.newest = self.newest or path
            self._opened.append(self._stack.enter_context(salvage.of_checked(path, self._scratch)))
            yield self._opened[-1]


def put_together(
    new: sqlite3.Connection,
    damaged: Salvage | None,
    backups: Iterable[Salvage],
    spare: row_seals.AccessRows | None,
) -> Losses:
    """Fill an empty file. `backups` are newest first, and are gone through many times."""
    backup, lost = next(iter(backups), None), []
    sqlite_files.migrate(new)
    new.executescript(f"{SAVING} BEGIN;")
    doubtful = restore_people.restore_access(new, damaged, backup, spare)
    gone_back = restore_people.has_gone_back(damaged, backup, spare)
    deleted, codes = _deleted_in(new), set[str]()
    if damaged:
        # Damage can make up a code, but hardly one that looks like a room's.
        codes.update(filter(is_code, audit.codes_in(damaged.db)))
        # If the file knows of the deletion, then its room of that code is a later one.
        codes -= deleted - _deleted_in(damaged.db)
    if backup:
        # A public lobby goes as soon as it is empty.
        public = backup.db.execute("SELECT code FROM rooms WHERE phase = 'lobby' AND listed > 0")
        codes |= audit.codes_in(backup.db) - deleted - {code for (code,) in public}
    for code in sorted(codes):
        if loss := restore_room(code, new, damaged, backups, gone_back=gone_back):
            lost.append(f"room {code}: {loss}")
    since = "since the backup" if backup else "that were damaged"
    if gone_back:
        lost.append("any rooms, chat, names and results that were in its newest saves alone.")
    elif not (damaged and damaged.sound & {"rooms", "setups"}):
        lost.append(
            f"any rooms that were {'made since the backup' if backup else 'on its bad pages'}."
        )
    if damaged and "chat" not in damaged.sound:
        lost.append(f"any lines of chat {since}.")
    if not restore_people.restore_names(new, damaged, backup):
        lost.append(f"any names and towns {since}.")
    if not restore_people.restore_results(new, damaged, backup):
        lost.append(f"any results {since}, unless their rooms are kept: those are counted again.")
    _restore_reviews(new, damaged)
    lost += restore_events.restore_events(new, damaged, backup)
    if not restore_events.restore_puzzles(new, damaged, backup):
        lost.append(f"any progress in puzzles {since}.")
    restore_events.restore_notices(new, damaged, backup)
    restore_events.restore_calendar(new, damaged, backup)
    for (person,) in new.execute("SELECT person FROM forgotten").fetchall():
        sqlite_files.run_each(new, careers.forgetting(person))
    redo = restore_people.fail_closed(new, damaged, backup, doubtful)
    row_seals.renew(new, len(schema.MIGRATIONS))
    new.execute("COMMIT")
    if fault := checks.first_fault(new):
        raise StoreError(f"the result did not pass its check ({fault}). Nothing was changed.")
    return Losses(lost, redo)


def _deleted_in(db: sqlite3.Connection) -> set[str]:
    return {code for (code,) in db.execute("SELECT code FROM deleted")}


def _restore_reviews(new: sqlite3.Connection, damaged: Salvage | None) -> None:
    """Any that are lost are made again."""
    for code, edition, stored, review in (
        damaged.db.execute("SELECT * FROM reviews") if damaged else ()
    ):
        if is_intact(review, stored):
            kept = "INSERT INTO reviews SELECT code, ?, ?, ? FROM rooms WHERE code = ?"
            new.execute(kept, (edition, stored, review, code))
    new.execute(
        "INSERT OR IGNORE INTO unreviewed SELECT code, id FROM games JOIN rooms ON code = room"
        " WHERE phase = 'over' AND id NOT IN (SELECT game FROM results WHERE accuracy NOTNULL)"
    )


def _set_aside(path: Path) -> Path | None:
    """With its log, so that it can still be opened."""
    if not sqlite_files.traces_of(path):
        return None
    names = (path.with_name(f"{path.name}.damaged-{number}") for number in itertools.count(1))
    kept = next(name for name in names if not sqlite_files.traces_of(name))
    for ending in ("", "-wal", "-shm"):
        with contextlib.suppress(FileNotFoundError):
            Path(f"{path}{ending}").rename(f"{kept}{ending}")
    return kept
