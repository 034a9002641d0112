"""What the commands share: reading a record file, printing users' text, and failing plainly."""

import sys
import unicodedata
from pathlib import Path
from typing import NoReturn

import typer

from passgo.engine.invalid import Invalid
from passgo.engine.record import LARGEST_RECORD, Record, read_record

_DIRECTION_OVERRIDES = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def as_text(text: str) -> str:
    """Spell out control characters, so that a name cannot steer the terminal."""
    return "".join(
        char.encode("unicode_escape").decode()
        if unicodedata.category(char) in ("Cc", "Zl", "Zp") or char in _DIRECTION_OVERRIDES
        else char
        for char in text
    )


def open_record(path: Path) -> Record:
    """Raises `Invalid`."""

    def warn(warning: str) -> None:
        print(as_text(f"{path}: {warning}"), file=sys.stderr)

    try:
        with path.open("rb") as file:
            return read_record(file.read(LARGEST_RECORD + 1), warn)
    except OSError as error:
        raise Invalid("", f"cannot read the file: {error.strerror}") from None


def warn_of_damage(faults: list[str]) -> None:
    for fault in faults:
        print(f"passgo: damaged: {as_text(fault)}", file=sys.stderr)


def fail(message: str, status: int = 1) -> NoReturn:
    print(f"passgo: {as_text(message)}", file=sys.stderr)
    raise typer.Exit(status)
