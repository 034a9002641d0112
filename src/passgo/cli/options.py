"""The flags that several commands share."""

import importlib.util
import sys
from pathlib import Path
from typing import Annotated, Any

import platformdirs
import typer

from passgo.cli.terminal import fail


def option(name: str, text: str, **more: Any) -> Any:
    """A flag that is also an environment variable: --keep-days is PASSGO_KEEP_DAYS."""
    variable = "PASSGO_" + name.upper().replace("-", "_")
    return typer.Option(f"--{name}", envvar=variable, help=text, **more)


Data = Annotated[
    Path | None,
    option("data", "The folder for saved games.", show_default="your data folder", readable=False),
]
BackupFolder = Annotated[
    Path | None,
    option(
        "backups",
        'The folder for the daily backups, or "off".',
        show_default="backups, in the data folder",
        readable=False,
    ),
]
AllowDamaged = Annotated[
    bool, option("allow-damaged", "Take all that can be read, even if some of it is damaged.")
]


def data_folder(given: Path | None) -> Path:
    return (given or platformdirs.user_data_path("passgo", appauthor=False)).expanduser()


def backup_folder(given: Path | None, data: Path) -> Path | None:
    from passgo.server.backups.daily import FOLDER_NAME

    if given is None:
        return data / FOLDER_NAME
    return None if str(given).lower() == "off" else given.expanduser()


def require_cluster_extra() -> None:
    if not all(map(importlib.util.find_spec, ("asyncpg", "redis"))):
        fail(f"--database needs the cluster extra. {how_to_get('cluster')}")


def how_to_get(extra: str) -> str:
    by_pip = f'pip install ".[{extra}]"'
    if getattr(sys, "frozen", False):
        return f"This download lacks that extra. Install from the source: {by_pip}"
    return f'In a clone, run {by_pip}, or anywhere uv tool install "passgo[{extra}] @ git+URL"'
