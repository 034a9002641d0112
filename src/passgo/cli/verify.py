"""`passgo verify`"""

from pathlib import Path
from typing import Annotated

import typer

from passgo.cli.terminal import as_text, fail, names_in, open_record
from passgo.engine.formats.invalid import Invalid
from passgo.engine.formats.verify import first_difference


def verify(
    file: Annotated[Path, typer.Argument(help="The record of a finished game.", readable=False)],
    fingerprint: Annotated[
        str | None, typer.Option(help="The fingerprint that the lobby showed.")
    ] = None,
) -> None:
    """Check that a game's dice and decks follow from its seed, and the seed from its fingerprint.

    Exits with 1 at the first difference, and with 2 if the file is no valid record.
    """
    seen = fingerprint and "".join(fingerprint.lower().split())
    try:
        record = open_record(file)
        difference = first_difference(record, seen)
        dealt = not difference and record.new_game().luck.deal
    except Invalid as error:
        fail(f"{file}: {error}", 2)
    if difference:
        print(as_text(f"It does not hold. {difference}."))
        raise typer.Exit(1)
    cards = len(record.chance) + len(record.chest)
    print(f"It holds: the record's {len(record.dice):,} throws and {cards} cards fit the seed.")
    if dealt:
        print("So does the deal of the deeds.")
    if record.fairness is None:
        print("The record has no fingerprint, so nothing shows how that seed was chosen.")
        return
    print(f"The seed follows from the secret with the fingerprint {record.fairness.fingerprint}")
    for name, text in zip(names_in(record), record.fairness.texts, strict=True):
        if text:
            print(as_text(f"and from the text of {name}: {text}"))
