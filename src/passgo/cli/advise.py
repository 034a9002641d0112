"""`passgo advise`"""

import json
import sys
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from passgo.cli.lab_options import ModelFile, NoModel, check_players, model_for
from passgo.cli.replay import INVALID, PLAYED, REFUSED
from passgo.cli.terminal import as_text, open_record
from passgo.engine.actions import spelled
from passgo.engine.formats.invalid import Invalid
from passgo.engine.formats.record import RefusedAt
from passgo.engine.phrases import of_move
from passgo.text.english import English


def advise(
    files: Annotated[list[Path], typer.Argument(help="Game records.", readable=False)],
    bot: Annotated[str, typer.Option(help="Any player of the arena.")] = "smartest",
    model: ModelFile = None,
    no_model: NoModel = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON a file.")] = False,
) -> None:
    """Say what a bot would do at the end of each record, and why.

    Exits with 1 if an action is refused, and with 2 if a file is no valid record or is finished.
    """
    from passgo.analysis import bot_move_for_record

    loaded = model_for([bot], model, no_model=no_model)
    check_players([bot])
    status = PLAYED
    for path in files:
        try:
            record = open_record(path)
            choice = bot_move_for_record.advise(record, bot, loaded, partial(_complain, path))
        except (Invalid, RefusedAt) as error:
            status = max(status, INVALID if isinstance(error, Invalid) else REFUSED)
            if as_json:
                print(json.dumps({"error": str(error)}))
            else:
                _complain(path, str(error))
            continue
        action = spelled(choice.action)
        words = English(record.board, record.names)
        why = words.say(choice.why)
        if as_json:
            print(json.dumps({"action": action, "why": why}))
        else:
            name, move = record.names[choice.action.seat], words.say(of_move(choice.action))
            print(as_text(f"{path}: {name}: {move} {why}"))
    raise typer.Exit(status)


def _complain(path: Path, cause: str) -> None:
    print(as_text(f"{path}: {cause}"), file=sys.stderr)
