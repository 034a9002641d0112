"""`passgo replay`"""

import json
import sys
from itertools import islice
from pathlib import Path
from typing import Annotated, Any

import typer

from passgo.cli.terminal import as_text, english_of, names_in, open_record
from passgo.engine.events import Event, TurnBegan
from passgo.engine.formats.invalid import Invalid
from passgo.engine.formats.record import Record, RefusedAt
from passgo.engine.game import Game
from passgo.engine.phrases import of_event
from passgo.text.english import English

PLAYED, REFUSED, INVALID = 0, 1, 2

_DECISIONS = {
    "roll": "to roll",
    "manage": "to end the turn",
    "buy": "to buy or decline",
    "bid": "to bid",
    "debt": "to settle a debt",
    "trade": "to answer an offer",
}


def replay(
    files: Annotated[list[Path], typer.Argument(help="Game records.", readable=False)],
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON a file.")] = False,
    steps: Annotated[
        bool, typer.Option("--steps", help="With --json, add the position after each action.")
    ] = False,
) -> None:
    """Play game records through the rules.

    Exits with 1 if an action is refused, and with 2 if a file is no valid record.
    """
    status = PLAYED
    for path in files:
        if len(files) > 1 and not as_json:
            print(f"== {as_text(str(path))}")
        try:
            record = open_record(path)
            game = record.new_game()
        except Invalid as error:
            status = INVALID
            if as_json:
                print(json.dumps({"error": str(error)}))
            else:
                print(as_text(f"{path}: {error}"), file=sys.stderr)
            continue
        played = _print_json(record, game, steps=steps) if as_json else _print_story(record, game)
        status = max(status, played)
    raise typer.Exit(status)


def _print_json(record: Record, game: Game, *, steps: bool) -> int:
    line: dict[str, Any] = {}
    played = 0
    try:
        for _ in record.play(game):
            played += 1
    except RefusedAt as refusal:
        line["refused"] = {"index": refusal.index, "reason": refusal.reason}
    text = json.dumps({"position": game.position(), **line})
    if steps:
        _print_with_steps(text, record, played)
    else:
        print(text)
    return REFUSED if "refused" in line else PLAYED


def _print_with_steps(line: str, record: Record, count: int) -> None:
    """Plays the game again, so as not to hold every position in memory."""
    game = record.new_game()
    print(line.removesuffix("}"), end=', "steps": [')
    for step, _ in enumerate(islice(record.play(game), count)):
        print(", " * bool(step) + json.dumps(game.position()), end="")
    print("]}")


def _print_story(record: Record, game: Game) -> int:
    words, names = english_of(record), names_in(record)
    status = PLAYED
    _print_events(game.opening, 0, words)
    try:
        turn = game.table.turns
        for _, events in record.play(game):
            _print_events(events, turn, words)
            turn = game.table.turns
    except RefusedAt as refusal:
        print(f"\nAction {refusal.index} was refused. {as_text(words.say(refusal.phrase))}")
        status = REFUSED
    _print_standings(game, words, names)
    return status


def _print_events(events: list[Event], turn: int, words: English) -> None:
    for event in events:
        lead = f"\n{event.number}. " if isinstance(event, TurnBegan) else "  "
        print(lead + as_text(words.say(of_event(event, turn))))


def _print_standings(game: Game, words: English, names: list[str]) -> None:
    position = game.position()
    if waiting := position["waiting"]:
        seats = " and ".join(names[seat] for seat in waiting["seats"])
        print(f"\nWaiting for {seats} {_DECISIONS[waiting['for']]}.")
    print()
    for rank, seat in enumerate(position["ranking"], 1):
        player = position["players"][seat]
        means = f"{words.money(player['cash'])} cash, {words.money(player['assets'])} assets"
        print(f"{rank}. {names[seat]}: {'out' if player['out'] else means}")
