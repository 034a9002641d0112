"""What the commands share: reading a record file, printing users' text, and failing plainly."""

import sys
from pathlib import Path
from typing import NoReturn

import typer

from passgo.engine.formats.invalid import Invalid
from passgo.engine.formats.record import LARGEST_RECORD, Record, read_record
from passgo.text.english import English

#: Control characters, line and paragraph separators, and overrides of direction.
_STEERING = (*range(0x20), *range(0x7F, 0xA0), *range(0x2028, 0x202F), *range(0x2066, 0x206A))
#: How Python reads an argument's bytes that are not UTF-8. They cannot be encoded again.
_UNDECODED = range(0xDC80, 0xDD00)
_ESCAPES = {code: chr(code).encode("unicode_escape").decode() for code in (*_STEERING, *_UNDECODED)}
_LONGEST_NAME = 200


def as_text(text: str) -> str:
    """Spell out control characters, so that a name cannot steer the terminal."""
    return text if text.isprintable() else text.translate(_ESCAPES)


def names_in(record: Record) -> list[str]:
    """The players' names to print. A huge one is cut short, since it would be on every line."""
    cut = (name[:_LONGEST_NAME] + "..." * (len(name) > _LONGEST_NAME) for name in record.names)
    return [*map(as_text, cut)]


def english_of(record: Record) -> English:
    """Words with the record's board and players. Print them through `as_text`."""
    return English(record.board, names_in(record))


def open_record(path: Path) -> Record:
    """Raises `Invalid`."""

    def warn(warning: str) -> None:
        print(as_text(f"{path}: {warning}"), file=sys.stderr)

    try:
        with path.open("rb") as file:
            return read_record(file.read(LARGEST_RECORD + 1), warn)
    except OSError as error:
        raise Invalid("", f"cannot read the file: {error.strerror}") from None


def print_qr(link: str) -> None:
    import segno

    # Half blocks need Unicode; the larger form needs only colours.
    compact = (sys.stdout.encoding or "").lower().startswith("utf")
    segno.make_qr(link).terminal(compact=compact, border=2)


def warn_of_damage(faults: list[str]) -> None:
    for fault in faults:
        print(f"passgo: damaged: {as_text(fault)}", file=sys.stderr)


def fail(message: str, status: int = 1) -> NoReturn:
    print(f"passgo: {as_text(message)}", file=sys.stderr)
    raise typer.Exit(status)
