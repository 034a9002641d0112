"""`passgo advise`"""

import json
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from passgo.cli.lab_options import ModelFile, NoModel, check_players, model_for
from passgo.cli.replay import INVALID, PLAYED, REFUSED
from passgo.cli.terminal import as_text, open_record
from passgo.engine.actions import spelled
from passgo.engine.board import SPACES
from passgo.engine.formats.invalid import Invalid
from passgo.engine.formats.record import RefusedAt
from passgo.engine.words import with_names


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
    from passgo.analysis import advice

    loaded = model_for([bot], model, no_model=no_model)
    check_players([bot])
    status = PLAYED
    for path in files:
        try:
            record = open_record(path)
            choice = advice.advise(record, bot, loaded)
        except (Invalid, RefusedAt) as error:
            status = max(status, INVALID if isinstance(error, Invalid) else REFUSED)
            if as_json:
                print(json.dumps({"error": str(error)}))
            else:
                print(as_text(f"{path}: {error}"), file=sys.stderr)
            continue
        action = spelled(choice.action)
        why = with_names(choice.why, record.names)
        if as_json:
            print(json.dumps({"action": action, "why": why}))
        else:
            print(as_text(f"{path}: {_in_words(action, record.names)}. {why}"))
    raise typer.Exit(status)


def _in_words(action: dict[str, Any], names: list[str]) -> str:
    words = [names[action["seat"]], "would", action["do"].replace("_", " ")]
    if "to" in action:
        words.append(names[action["to"]])
    if "amount" in action:
        words.append(f"${action['amount']:,}")
    if "space" in action:
        words.append(f"({SPACES[action['space']].name})")
    if action["do"] in ("offer", "counter"):
        words += [_goods(action.get("give", {})), "for", _goods(action.get("take", {}))]
    return " ".join(words)


def _goods(goods: dict[str, Any]) -> str:
    items = [SPACES[deed].name for deed in goods.get("deeds", ())]
    items += ["a jail card" for _ in goods.get("jail_cards", ())]
    if "cash" in goods:
        items.append(f"${goods['cash']:,}")
    return " and ".join(items) or "nothing"
