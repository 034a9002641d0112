"""`passgo copy`"""

import asyncio
from pathlib import Path
from typing import Annotated

from passgo.cli.options import AllowDamaged, data_folder, option, require_cluster_extra
from passgo.cli.terminal import fail, warn_of_damage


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
    allow_damaged: AllowDamaged = False,
) -> None:
    """Copy every saved game from SQLite to PostgreSQL, and check them."""
    from passgo.server.backups import copies
    from passgo.server.store import StoreError

    require_cluster_extra()
    source = data_folder(data)
    tolerate: copies.Tolerate = "anything" if allow_damaged else "nothing"
    try:
        rooms, faults = asyncio.run(copies.copy_to_postgres(source, database, tolerate=tolerate))
    except StoreError as error:
        fail(f"cannot copy {source}: {error}")
    warn_of_damage(faults)
    print(f"Copied {rooms:,} room{'s' * (rooms != 1)} to PostgreSQL.")
