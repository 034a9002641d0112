"""`passgo puzzles`"""

import json
import time
from collections import Counter
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING, Annotated

import typer

from passgo.cli.lab_options import BAD_INPUT, ModelFile, model_for, progress_bar, simulator
from passgo.cli.terminal import as_text, fail

if TYPE_CHECKING:
    from passgo.bots.learned.model import Model
    from passgo.lab.puzzles.puzzle import Puzzle
    from passgo.lab.puzzles.rollouts import Rollouts

Seed = Annotated[str, typer.Option(help="One seed gives one result.")]

puzzles = typer.Typer(no_args_is_help=True, help="Mine puzzles from bots' games, and check them.")


def _rollouts(path: Path | None) -> "tuple[Model, Rollouts]":
    from passgo.bots.learned.model import FORMAT, SHIPPED
    from passgo.lab.puzzles.rollouts import Rollouts

    model = model_for([], path or SHIPPED, no_model=False)
    if not model or model.file_format != FORMAT:
        fail(f"the simulator needs a model of format {FORMAT}", BAD_INPUT)
    return model, Rollouts(simulator(), model)


@puzzles.command()
def mine(
    folder: Annotated[Path, typer.Argument(help="For the checkpoints, and puzzles.json.gz.")],
    count: Annotated[int, typer.Option(min=1, help="Candidates to find.")] = 750,
    games: Annotated[int, typer.Option(min=1, help="The most games to look through.")] = 3000,
    seed: Seed = "0",
    model: ModelFile = None,
) -> None:
    """Find decisions in bots' games, and keep those whose answer Smartest's rollouts prove.

    Run it again to go on from where it stopped, or with a larger count to add to it.
    """
    from passgo.lab.puzzles.mine import Mine
    from passgo.lab.puzzles.puzzle import BadPuzzles, to_bytes

    judge, rollouts = _rollouts(model)
    try:
        found = Mine(folder, as_text(seed), judge, rollouts)
        with progress_bar() as bar:
            digging = bar.add_task("Finding", total=count)
            for held in found.dig(count, games):
                bar.update(digging, completed=held)
            for _ in bar.track(found.confirm(), len(found.untested()), description="Confirming"):
                pass
        kept = found.puzzles()
        (folder / "puzzles.json.gz").write_bytes(to_bytes(kept, judge.checksum))
    except BadPuzzles as error:
        fail(str(error), BAD_INPUT)
    except OSError as error:
        fail(f"cannot use {folder}: {error.strerror}")
    _print_sorts(kept)
    print(f"{len(kept)} puzzles from {found.games:,} games, in {folder / 'puzzles.json.gz'}")


def _print_sorts(kept: "list[Puzzle]") -> None:
    for kind, count in sorted(Counter(puzzle.kind for puzzle in kept).items()):
        sorts = Counter(puzzle.answers[0].sort for puzzle in kept if puzzle.kind == kind)
        print(f"{kind}: {count} ({', '.join(f'{n} {sort}' for sort, n in sorts.most_common())})")


@puzzles.command()
def check(
    file: Annotated[
        Path | None, typer.Argument(help="A file of puzzles.", show_default="the shipped one")
    ] = None,
    sample: Annotated[int, typer.Option(min=1, help="Puzzles to check.")] = 100,
    games: Annotated[int, typer.Option(min=2, max=1_000_000, help="For each answer.")] = 200,
    seed: Seed = "0",
    model: ModelFile = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON.")] = False,
) -> None:
    """Roll out a sample again with other dice, and count the answers that stay the best."""
    from passgo.lab.puzzles import checking
    from passgo.lab.puzzles.puzzle import SHIPPED, BadPuzzles, read_puzzles

    try:
        stored = read_puzzles(file or SHIPPED).puzzles
    except BadPuzzles as error:
        fail(str(error), BAD_INPUT)
    if not stored:
        fail(f"{file}: it has no puzzles", BAD_INPUT)
    started, (_, rollouts) = time.process_time(), _rollouts(model)
    with progress_bar(shown=not as_json) as bar:
        each = checking.check(rollouts, stored, sample, games, as_text(seed))
        checked = list(bar.track(each, min(sample, len(stored)), description="Playing"))
    lost = [one.puzzle.id for one in checked if not one.kept]
    lead, was = fmean(one.lead for one in checked), fmean(one.puzzle.lead for one in checked)
    if as_json:
        report = {"checked": len(checked), "kept": len(checked) - len(lost), "lost": lost}
        leads = {"mean_lead": round(lead, 4), "stored_mean_lead": round(was, 4)}
        print(json.dumps(report | leads | {"cpu_seconds": round(time.process_time() - started, 1)}))
        return
    _print_sorts(stored)
    print(f"{len(checked) - len(lost)} of {len(checked)} kept their answers.")
    print(f"Their mean lead is {100 * lead:.1f} points, and was {100 * was:.1f}.")
    if lost:
        print(f"Lost: {', '.join(lost)}")
