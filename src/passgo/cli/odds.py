"""`passgo odds`"""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from passgo.bots.profiles import Level
from passgo.cli.lab_options import Jobs, model_for, progress_bar, simulator
from passgo.cli.replay import INVALID, REFUSED
from passgo.cli.terminal import as_text, fail, names_in, open_record
from passgo.engine.formats.invalid import Invalid
from passgo.engine.formats.record import RefusedAt

if TYPE_CHECKING:
    from passgo.lab.simulator.odds import Odds


def odds(
    file: Annotated[Path, typer.Argument(help="A game record.", readable=False)],
    games: Annotated[int, typer.Option(min=1, max=1_000_000_000, help="Games to play.")] = 10_000,
    seed: Annotated[str, typer.Option(help="One seed gives one result.")] = "0",
    bot: Annotated[
        Level, typer.Option(help="Who plays on. Smartest judges deals best, and is slowest.")
    ] = "expert",
    jobs: Jobs = None,
    records: Annotated[Path | None, typer.Option(help="A folder for each game's record.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON.")] = False,
) -> None:
    """Have bots play out a record's last position many times, with fresh dice.

    The first run compiles the simulator, which takes about a minute.
    Exits with 1 if an action is refused, and with 2 if the file is no valid record.
    """
    from passgo.lab.simulator.odds import play_out
    from passgo.lab.workers import cores

    try:
        record = open_record(file)
        runtime, model = simulator(), model_for([bot], None, no_model=False)
        if records:
            records.mkdir(parents=True, exist_ok=True)
        with progress_bar(shown=not as_json) as bar:
            task = bar.add_task("Compiling", total=games)

            def advance(played: int) -> None:
                bar.update(task, advance=played, description="Playing")

            found = play_out(
                runtime, record, games, as_text(seed), jobs or cores(), records, advance, bot, model
            )
    except (Invalid, RefusedAt) as error:
        fail(f"{file}: {error}", INVALID if isinstance(error, Invalid) else REFUSED)
    except OSError as error:
        fail(f"cannot write records to {records}: {error.strerror}" if records else str(error))
    report = _report(record.names, games, found)
    if as_json:
        print(json.dumps(report))
    else:
        _print_table(names_in(record), report)


def _report(names: list[str], games: int, found: "Odds") -> dict[str, Any]:
    from passgo.lab.arena import interval

    players = []
    for name, wins, playing in zip(names, found.wins, found.playing, strict=True):
        certain = not playing or sum(found.playing) == 1
        ends = (wins / games,) * 2 if certain else interval(wins, games)
        rounded = [round(end, 6) for end in ends]
        players.append({"name": name, "wins": wins, "chance": wins / games, "interval": rounded})
    return {
        "games": games,
        "unfinished": found.unfinished,
        "turns": found.turns,
        "cpu_seconds": round(found.cpu_seconds, 6),
        "players": players,
    }


def _print_table(names: list[str], report: dict[str, Any]) -> None:
    from rich.console import Console
    from rich.table import Column, Table

    figures = (Column(text, justify="right") for text in ("Chance", "95% interval"))
    table = Table("Player", *figures, box=None)
    for name, player in zip(names, report["players"], strict=True):
        low, high = player["interval"]
        table.add_row(name, f"{player['chance']:.1%}", f"{low:.1%} to {high:.1%}")
    console = Console(markup=False, highlight=False, emoji=False)
    console.print(table)
    console.print(
        f"\n{report['games']:,} games, {report['unfinished']:,} unfinished;"
        f" {report['turns']:,} turns; {report['cpu_seconds']:.1f} CPU seconds."
    )
