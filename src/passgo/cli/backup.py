"""`passgo backup`"""

import asyncio
from pathlib import Path
from typing import Annotated

import typer

from passgo.cli.options import Data, data_folder, option, require_cluster_extra
from passgo.cli.terminal import as_text, fail


def backup(
    file: Annotated[Path, typer.Argument(help="The SQLite file to make.", readable=False)],
    data: Data = None,
    database: Annotated[
        str | None, option("database", "Back up this PostgreSQL database instead.", metavar="URL")
    ] = None,
) -> None:
    """Copy every saved game to one file. The server may be running."""
    from passgo.server.store import StoreError, transfer

    try:
        if database:
            require_cluster_extra()
            rooms = asyncio.run(transfer.back_up_postgres(database, file))
        else:
            rooms = transfer.back_up_sqlite(data_folder(data), file)
    except StoreError as error:
        fail(f"cannot back up to {file}: {error}")
    print(as_text(f"Backed up {rooms:,} room{'s' * (rooms != 1)} to {file}."))
