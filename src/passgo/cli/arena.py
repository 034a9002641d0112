"""`passgo arena`"""

import json
import statistics
import sys
from concurrent.futures import BrokenExecutor
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from passgo.cli.lab_options import (
    BAD_INPUT,
    Jobs,
    ModelFile,
    NoModel,
    check_players,
    model_for,
    progress_bar,
)
from passgo.cli.terminal import as_text, fail
from passgo.engine.formats.invalid import Invalid
from passgo.engine.settings import Settings, check_player_count, read_settings

if TYPE_CHECKING:
    from passgo.lab.arena import Tournament, TournamentResult


def arena(
    players: Annotated[
        list[str],
        typer.Argument(
            help="LEVEL, LEVEL:PERSONALITY, random, textbook, hustler, module:Class or"
            " 'module:Class(NAME=VALUE, ...)'."
        ),
    ],
    games: Annotated[int, typer.Option(min=1, max=10_000_000, help="Games to play.")] = 1000,
    seed: Annotated[str, typer.Option(help="One seed gives one result.")] = "0",
    changes: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="KEY=VALUE", help="A setting, such as preset=rulebook."),
    ] = None,
    jobs: Jobs = None,
    max_turns: Annotated[int, typer.Option(min=1, help="Stop a game here, unfinished.")] = 1000,
    records: Annotated[Path | None, typer.Option(help="A folder for each game's record.")] = None,
    habits: Annotated[bool, typer.Option("--habits", help="Measure how each plays.")] = False,
    offer_limits: Annotated[
        bool, typer.Option("--offer-limits", help="Limit offers and counters as a room does.")
    ] = False,
    model: ModelFile = None,
    no_model: NoModel = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON.")] = False,
) -> None:
    """Play bots against each other, with the seats rotated."""
    from passgo.lab.arena import Tournament, run
    from passgo.lab.user_class_loader import BadPlayer
    from passgo.lab.workers import cores

    try:
        settings = _read_changes(changes or [])
        check_player_count(settings, len(players))
    except Invalid as error:
        fail(str(error), BAD_INPUT)
    loaded = model_for(players, model, no_model=no_model)
    check_players(players)
    match = Tournament(
        tuple(players),
        games,
        as_text(seed),
        settings,
        max_turns,
        loaded,
        records,
        habits,
        offer_limits,
    )
    try:
        if records:
            records.mkdir(parents=True, exist_ok=True)
        with progress_bar(shown=not as_json) as bar:
            task = bar.add_task("Playing", total=games)
            outcome = run(match, jobs or cores(), lambda played: bar.advance(task, played))
    except BadPlayer as error:
        fail(str(error), BAD_INPUT)
    except BrokenExecutor:
        fail("a worker ended without an answer: a player's code crashed it, or memory ran out")
    except OSError as error:
        fail(f"cannot write records to {records}: {error.strerror}" if records else str(error))
    report = _report(match, outcome)
    if as_json:
        print(json.dumps(report))
    else:
        _print_table(report)
    for name, standing in zip(players, outcome.standings, strict=True):
        if standing.faults:
            first = f"Faults of {name}: {standing.faults:,}. First: {standing.first_fault}"
            print(as_text(first), file=sys.stderr)


def _read_changes(changes: list[str]) -> Settings:
    given: dict[str, Any] = {}
    for change in changes:
        key, equals, text = change.partition("=")
        if not equals:
            raise Invalid("--set", f"write KEY=VALUE, not {change!r}")
        try:
            given[key] = json.loads(text)
        except (ValueError, RecursionError):
            given[key] = text
    return read_settings(given)


def _report(match: "Tournament", outcome: "TournamentResult") -> dict[str, Any]:
    from passgo.lab.arena import interval
    from passgo.lab.deal_figures import DEAL_FIGURES
    from passgo.lab.personality_figures import figures

    players = []
    for name, standing in zip(match.players, outcome.standings, strict=True):
        ends = [round(end, 4) for end in interval(standing.wins, match.games)]
        player = {"name": name, "wins": standing.wins, "interval": ends, "faults": standing.faults}
        deals = {key: standing.deals[key] for key in DEAL_FIGURES}
        player["deals"] = {**deals, "most_asks": standing.most_asks}
        if match.habits:
            player["habits"] = {k: round(v, 3) for k, v in figures(standing.tallies).items()}
        players.append(player)
    return {
        "games": match.games,
        "unfinished": outcome.unfinished,
        "turns": sum(outcome.lengths),
        "median_turns": statistics.median(outcome.lengths),
        "cpu_seconds": round(outcome.cpu_seconds, 3),
        "players": players,
    }


def _print_table(report: dict[str, Any]) -> None:
    from rich.console import Console
    from rich.table import Column, Table

    from passgo.lab.deal_figures import DEAL_FIGURES
    from passgo.lab.personality_figures import HABITS

    def grid(first: str, *headings: str) -> Table:
        # Folded, since two long names may differ only in their last argument.
        columns = (Column(text, justify="right", overflow="fold") for text in headings)
        return Table(Column(first, overflow="fold"), *columns, box=None)

    console = Console(markup=False, highlight=False, emoji=False)
    games, players = report["games"], report["players"]
    names = [as_text(player["name"]) for player in players]
    wins = grid("Player", "Wins", "Share", "95% interval")
    for name, player in zip(names, players, strict=True):
        low, high = player["interval"]
        share = player["wins"] / games
        wins.add_row(name, f"{player['wins']:,}", f"{share:.1%}", f"{low:.1%} to {high:.1%}")
    console.print(wins)
    deals = grid("Deals, a game", *names)
    for key, words in DEAL_FIGURES.items():
        deals.add_row(words, *(f"{player['deals'][key] / games:,.2f}" for player in players))
    deals.add_row("most asks for a swap", *(str(each["deals"]["most_asks"]) for each in players))
    console.print("", deals)
    if "habits" in players[0]:
        figures = grid("Habit", *names)
        for key, habit in HABITS.items():
            figures.add_row(habit.words, *(f"{player['habits'][key]:,.2f}" for player in players))
        console.print("", figures)
    console.print(
        f"\n{games:,} games, {report['unfinished']:,} unfinished;"
        f" median {report['median_turns']:,.0f} turns; {report['cpu_seconds']:.1f} CPU seconds."
    )
