"""`passgo review`"""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import msgspec
import typer

from passgo.cli.lab_options import ModelFile, NoModel, model_for
from passgo.cli.replay import INVALID, REFUSED
from passgo.cli.terminal import as_text, english_of, fail, names_in, open_record
from passgo.engine.board import SPACES
from passgo.engine.formats.invalid import Invalid
from passgo.engine.formats.record import RefusedAt
from passgo.text.english import English

if TYPE_CHECKING:
    from passgo.analysis.review import Review

_BARS = " .:-=+*#%@"
_CHART_WIDTH = 60
_TOP = 5


def review(
    file: Annotated[Path, typer.Argument(help="A game record.", readable=False)],
    model: ModelFile = None,
    no_model: NoModel = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON.")] = False,
) -> None:
    """Say where a game was won, and how much of it was luck.

    Exits with 1 if an action is refused, and with 2 if the file is no valid record.
    """
    from passgo.analysis import review as reviews

    try:
        record = open_record(file)
        report = reviews.review(record, model_for(["smartest"], model, no_model=no_model))
    except (Invalid, RefusedAt) as error:
        fail(f"{file}: {error}", INVALID if isinstance(error, Invalid) else REFUSED)
    if as_json:
        print(json.dumps({"names": record.names, **msgspec.to_builtins(report)}))
        return
    words, names = english_of(record), names_in(record)
    _print_charts(report, words, names)
    _print_story(report, words)
    _print_turning_points(report, words, names)
    _print_players(report, words, names)
    _print_board(report, words)


def _print_charts(report: "Review", words: English, names: list[str]) -> None:
    points = report.points
    width = min(len(points), _CHART_WIDTH)
    shown = [points[column * (len(points) - 1) // max(1, width - 1)] for column in range(width)]
    most = max(1, *(max(point.assets) for point in points))
    charts = {
        "Chance of winning, up to 100%": [point.chances for point in shown if point.chances],
        f"Assets, up to {words.money(most)}": [
            [each / most for each in point.assets] for point in shown
        ],
    }
    for title, columns in charts.items():
        if columns:
            print(f"{title}, over {points[-1].turn:,} turns")
            for seat, name in enumerate(names):
                bars = (_BARS[round(column[seat] * (len(_BARS) - 1))] for column in columns)
                print(f"  |{''.join(bars)}| {name}")
            print()


def _print_story(report: "Review", words: English) -> None:
    for milestone in report.story:
        print(f"Turn {milestone.turn}: {as_text(words.say(milestone.phrase))}")
    if report.story:
        print()


def _print_turning_points(report: "Review", words: English, names: list[str]) -> None:
    for point in report.turning_points:
        change = f"{names[point.seat]} {point.before:.0%} to {point.after:.0%}"
        print(f"Turn {point.turn}, {point.kind}: {change}")
        print(" ", *(as_text(words.say(sentence)) for sentence in point.phrases))
        if point.advice:
            advice = (point.advice.phrase, point.advice.why_phrase)
            print(" ", *(as_text(words.say(sentence)) for sentence in advice))
        print()


def _print_players(report: "Review", words: English, names: list[str]) -> None:
    for name, player in zip(names, report.players, strict=True):
        paid, received = words.money(player.rent_paid), words.money(player.rent_received)
        print(f"{name} paid {paid} in rent and received {received}.")
        if swing := player.swing:
            print(
                f"  Points of chance: {swing.luck * 100:+z.0f} from luck,"
                f" {swing.own_choices * 100:+z.0f} from own choices,"
                f" {swing.rivals_choices * 100:+z.0f} from rivals' choices."
            )
        if player.accuracy is not None:
            print(f"  Accuracy {player.accuracy:.0f}, over {player.decisions:,} decisions.")
        for mistake in player.mistakes:
            said = (mistake.played_phrase, mistake.other_phrase, mistake.why_phrase)
            played, better, why = (as_text(words.say(each)) for each in said)
            print(f"  Turn {mistake.turn}, {mistake.points:.0f} points lost: {played}")
            print(f"    Better: {better} {why}")


def _print_board(report: "Review", words: English) -> None:
    print("\nBest returns")
    earners = [deed for deed in report.deeds if deed.rent]
    for deed in sorted(earners, key=lambda deed: deed.spent - deed.rent)[:_TOP]:
        rent, spent = words.money(deed.rent), words.money(deed.spent)
        print(f"  {as_text(words.space(deed.space))}: {rent} rent on {spent} spent")
    print("\nMost landed on")
    landings = [sum(each) for each in zip(*(p.landings for p in report.players), strict=True)]
    for space in sorted(SPACES, key=lambda space: -landings[space.index])[:_TOP]:
        print(f"  {as_text(words.space(space.index))}: {landings[space.index]:,}")
