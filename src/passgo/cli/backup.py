"""`passgo backup`"""

import asyncio
from pathlib import Path
from typing import Annotated

import typer

from passgo.cli.options import AllowDamaged, Data, data_folder, option, require_cluster_extra
from passgo.cli.terminal import as_text, fail, warn_of_damage


def backup(
    file: Annotated[Path, typer.Argument(help="The SQLite file to make.", readable=False)],
    data: Data = None,
    database: Annotated[
        str | None, option("database", "Back up this PostgreSQL database instead.", metavar="URL")
    ] = None,
    allow_damaged: AllowDamaged = False,
) -> None:
    """Copy every saved game to one file, and check it. The server may be running."""
    from passgo.server.backups import copies
    from passgo.server.store import StoreError

    tolerate: copies.Tolerate = "anything" if allow_damaged else "nothing"
    try:
        if database:
            require_cluster_extra()
            rooms, faults = asyncio.run(copies.back_up_postgres(database, file, tolerate=tolerate))
        else:
            rooms, faults = copies.back_up_sqlite(data_folder(data), file, tolerate=tolerate)
    except StoreError as error:
        fail(f"cannot back up to {file}: {error}")
    warn_of_damage(faults)
    print(as_text(f"Backed up {rooms:,} room{'s' * (rooms != 1)} to {file}."))
