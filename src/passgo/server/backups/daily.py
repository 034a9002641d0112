"""The server's own backups: when one is made, what it is called, and how many are kept."""

import asyncio
import contextlib
import logging
import re
import shutil
import time
from pathlib import Path
from typing import NamedTuple

from passgo.server.backups import copies
from passgo.server.store import schema, sqlite_files
from passgo.server.store.errors import Damaged, StoreError

log = logging.getLogger(__name__)

FOLDER_NAME = "backups"
#: Of the daily ones. Any other goes once that many are newer.
KEPT = 7
#: Of those that the host asks for. They are counted apart, so that they push out no daily one.
_KEPT_ON_REQUEST = 3
#: They are ordered by their numbers, so a wrong clock cannot make the newest look old.
_NAME = re.compile(r"passgo-(\d+)-(\d{4}-\d\d-\d\d)(-before-upgrade|-on-request)?\.sqlite3")
#: What a crash has left behind is cleared away after this long.
_STALE_SECONDS = 12 * 3600
_OF_ROOMS = ("entries", "chat", "setups", "reviews", "places", "outbox", "wakes", "unreviewed")


def day_of(date: float) -> str:
    return time.strftime("%Y-%m-%d", time.localtime(date))


class _Backup(NamedTuple):
    number: int
    day: str
    daily: bool
    path: Path


class Made(NamedTuple):
    #: None if nothing had changed.
    path: Path | None
    faults: list[str]
    before_upgrade: bool = False

    def report(self) -> None:
        """In the server's process, since a worker has no log."""
        if self.before_upgrade:
            # A warning, so that it is logged by default.
            log.warning("upgrading the database. A checked copy of it as it was is %s", self.path)
        elif self.path:
            log.info("made and checked a backup, %s", self.path)
        for fault in self.faults:
            log.error("a backup found damage, which passgo restore may mend: %s", fault)


class _Contents(NamedTuple):
    fingerprint: int
    #: Of people's data and of rooms.
    deletions: int


class Backups(NamedTuple):
    folder: Path
    #: The data folder, or PostgreSQL's address.
    source: Path | str

    def _all(self) -> list[_Backup]:
        """Newest first."""
        found = ((_NAME.fullmatch(path.name), path) for path in self.folder.glob("passgo-*"))
        backups = (_Backup(int(n[1]), n[2], not n[3], path) for n, path in found if n)
        return sorted(backups, reverse=True)

    def files(self) -> list[Path]:
        return [backup.path for backup in self._all()]

    def is_due(self, today: str) -> bool:
        return next((backup.day for backup in self._all() if backup.daily), None) != today

    def is_ahead_of(self, database: Path) -> bool:
        """Whether the newest has later saves of some room, so that the database has gone back."""
        if not (files := self.files()):
            return False
        ours = _progress(database)
        return any(
            code in ours and version > ours[code][0] and played >= ours[code][1]
            for code, (version, played) in _progress(files[0]).items()
        )

    def make_after_restore(self, today: str) -> Path:
        """So that the newest is not ahead of what was restored. Raises `StoreError`."""
        with sqlite_files.plain_errors():
            return self._add(today)[0]

    def make_daily(self, today: str) -> Made:
        """Raises `StoreError`."""
        with sqlite_files.plain_errors():
            older = self.files()
            path, faults = self._add(today)
            now, *ends = map(_contents, (path, *older[:1], *older[-1:]))
            # Copies go on being made until none holds what has been deleted.
            if ends and now == ends[0] and now.deletions == ends[1].deletions:
                path.unlink()
                return Made(None, faults)
            backups = self._all()
            if len(daily := [backup for backup in backups if backup.daily]) >= KEPT:
                for old in backups[backups.index(daily[KEPT - 1]) + 1 :]:
                    old.path.unlink(missing_ok=True)
            return Made(path, faults)

    def make_on_request(self, today: str) -> Made:
        """Raises `StoreError`."""
        with sqlite_files.plain_errors():
            made = Made(*self._add(f"{today}-on-request"))
            asked_for = [path for path in self.files() if path.stem.endswith("-on-request")]
            for old in asked_for[_KEPT_ON_REQUEST:]:
                old.unlink(missing_ok=True)
            return made

    def make_before_upgrade(self, today: str) -> Made:
        """Raises `StoreError`."""
        try:
            with sqlite_files.plain_errors():
                older = self.files()
                path, faults = self._add(f"{today}-before-upgrade")
                # An upgrade that fails at each start must not fill the disk.
                if older and _contents(path) == _contents(older[0]):
                    path.replace(older[0])
                    path = older[0]
        except Damaged:
            raise
        except StoreError as error:
            raise StoreError(
                f"the database needs an upgrade, but no backup could be made first: {error}"
                " It was left as it is. --backups names another folder."
            ) from None
        return Made(path, faults, before_upgrade=True)

    def _add(self, name: str) -> tuple[Path, list[str]]:
        """One damaged room must not leave all the others without a backup."""
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise StoreError(f"{self.folder} cannot be made: {error.strerror}.") from None
        for part in self.folder.glob(f"passgo-*{sqlite_files.PART}"):
            if part.stat().st_mtime < time.time() - _STALE_SECONDS:
                shutil.rmtree(part, ignore_errors=True)
        number = max((backup.number for backup in self._all()), default=0) + 1
        path = self.folder / f"passgo-{number:04}-{name}.sqlite3"
        if isinstance(self.source, Path):
            copied = copies.back_up_sqlite(self.source, path, tolerate="rooms")
        else:
            copied = asyncio.run(copies.back_up_postgres(self.source, path, tolerate="rooms"))
        return path, copied.faults


def _progress(path: Path) -> dict[str, tuple[int, float]]:
    """Each room's version and date. Whether the file is sound is for others to say."""
    with (
        contextlib.suppress(StoreError),
        sqlite_files.plain_errors(),
        sqlite_files.opened(path) as db,
    ):
        rows = db.execute("SELECT code, CAST(version AS INT), CAST(played AS REAL) FROM rooms")
        return {code: (version or 0, played or 0.0) for code, version, played in rows}
    return {}


def _contents(path: Path) -> _Contents:
    """A room's version stands for all of its rows."""
    with (
        contextlib.suppress(StoreError),
        sqlite_files.plain_errors(),
        sqlite_files.opened(path) as db,
    ):
        applied = sqlite_files.migrations_in(db)
        tables = schema.tables(applied) | {"rooms": ("code", "version")}
        hashes = {
            table: [*map(hash, db.execute(f"SELECT {', '.join(columns)} FROM {table}"))]
            for table, columns in tables.items()
            if table not in (*_OF_ROOMS, "calendar", "notices")
        }
        deletions = sum(len(hashes.get(table, ())) for table in ("forgotten", "deleted"))
        return _Contents(applied + sum(map(sum, hashes.values())), deletions)
    # One that cannot be read is like no other.
    return _Contents(hash(path), -1)
