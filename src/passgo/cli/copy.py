"""`passgo copy`"""

import asyncio
from pathlib import Path
from typing import Annotated

from passgo.cli.options import data_folder, option, require_cluster_extra
from passgo.cli.terminal import fail


def copy(
    database: Annotated[str, option("database", "An empty PostgreSQL database.", metavar="URL")],
    data: Annotated[
        Path | None,
        option(
            "data",
            "A stopped server's folder, or a backup.",
            show_default="your data folder",
            readable=False,
        ),
    ] = None,
) -> None:
    """Copy every saved game from SQLite to PostgreSQL."""
    from passgo.server.store import StoreError, transfer

    require_cluster_extra()
    source = data_folder(data)
    try:
        rooms = asyncio.run(transfer.copy_to_postgres(source, database))
    except StoreError as error:
        fail(f"cannot copy {source}: {error}")
    print(f"Copied {rooms:,} room{'s' * (rooms != 1)} to PostgreSQL.")
