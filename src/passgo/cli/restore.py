"""`passgo restore`"""

import time
from pathlib import Path
from typing import Annotated

import typer

from passgo.cli.options import BackupFolder, Data, backup_folder, data_folder
from passgo.cli.terminal import as_text, fail


def restore(
    backup: Annotated[
        Path | None,
        typer.Argument(
            help="The backup to start from.", show_default="the newest good one", readable=False
        ),
    ] = None,
    data: Data = None,
    backups: BackupFolder = None,
) -> None:
    """Put the saved games right, from a backup and all that is newer. Stop the server first."""
    from passgo.server.backups import restore as restoring
    from passgo.server.backups.daily import Backups, day_of
    from passgo.server.store import StoreError

    folder = data_folder(data)
    kept_in = backup_folder(backups, folder)
    sources = [backup] if backup else Backups(kept_in, folder).files() if kept_in else []
    try:
        done = restoring.restore(folder, sources, chosen=bool(backup))
    except StoreError as error:
        fail(f"cannot restore {folder}: {error}")
    if kept_in:
        try:
            Backups(kept_in, folder).make_after_restore(day_of(time.time()))
        except StoreError as error:
            done.losses.redo.append(f"See to {kept_in}, where no backup could be made: {error}")
    start = f"starting from {done.backup}" if done.backup else "with no backup to start from"
    lines = [f"Restored {done.rooms:,} room{'s' * (done.rooms != 1)} in {folder}, {start}."]
    if done.kept:
        lines.append(f"The old file is kept as {done.kept}. Delete it once all is well.")
    lines += _listed("Of no use:", done.passed_over)
    lines += _listed("Lost:", done.losses.lost) or ["No game, result or name was lost."]
    lines += _listed("For you to do:", done.losses.redo)
    print(*map(as_text, lines), sep="\n")


def _listed(heading: str, items: list[str]) -> list[str]:
    return [heading, *(f"  - {item}" for item in items)] if items else []
