"""Expanding `~`, variables and wildcards in paths on Windows, whose shells leave that to programs.

Typer would do it to every argument, and so change a password or a seed.
"""

import functools
import glob
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import typer

SHELL_EXPANDS = sys.platform != "win32"


def expanding_paths(command: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(command)
    def expanded(**given: Any) -> Any:
        if not SHELL_EXPANDS:
            given = {name: _expand(value) for name, value in given.items()}
        return command(**given)

    return expanded


def _expand(value: Any) -> Any:
    match value:
        case Path():
            first, *others = _meant_by(value)
            if others:
                raise typer.BadParameter(f"{value} matches {len(others) + 1} files. Name one.")
            return first
        case list() if all(isinstance(each, Path) for each in value):
            return [path for pattern in value for path in _meant_by(pattern)]
    return value


def _meant_by(pattern: Path) -> list[Path]:
    # A file may really be called game[1].json.
    if os.path.lexists(pattern):
        return [pattern]
    text = os.path.expandvars(os.path.expanduser(pattern))  # noqa: PTH111 - Path's can raise
    return [*map(Path, sorted(glob.glob(text, recursive=True)) or [text])]  # noqa: PTH207
