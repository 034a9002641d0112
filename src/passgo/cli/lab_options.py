"""What `arena`, `advise`, `odds` and `train` share."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from passgo.cli.options import how_to_get
from passgo.cli.terminal import as_text, fail

if TYPE_CHECKING:
    from rich.progress import Progress

    from passgo.bots.learned.model import Model
    from passgo.lab.simulator.runtime import PlainRuntime

BAD_INPUT = 2

ModelFile = Annotated[
    Path | None, typer.Option("--model", help="Smartest's model, in place of the shipped one.")
]
NoModel = Annotated[bool, typer.Option("--no-model", help="Smartest plays as Expert.")]
Jobs = Annotated[int | None, typer.Option(min=1, max=60, help="Cores to use.", show_default="all")]


def check_players(names: Iterable[str]) -> None:
    from passgo.lab.players import seat_player
    from passgo.lab.user_class_loader import BadPlayer

    try:
        for name in names:
            seat_player(name, 0)
    except BadPlayer as error:
        fail(str(error), BAD_INPUT)


def model_for(names: Iterable[str], path: Path | None, *, no_model: bool) -> "Model | None":
    """A model that was asked for must load. Without the shipped one, Smartest is Expert."""
    from passgo.lab.players import is_smartest

    if no_model and path:
        fail("give either --model or --no-model, not both", BAD_INPUT)
    if no_model or not (path or any(map(is_smartest, names))):
        return None
    from passgo.bots.learned.model import SHIPPED, BadModel, Model

    try:
        return Model.load(path or SHIPPED)
    except BadModel as error:
        if path:
            fail(f"cannot use the model {error}", BAD_INPUT)
        print(
            as_text(f"passgo: cannot use the model {error}. Smartest plays as Expert."),
            file=sys.stderr,
        )
        return None


def simulator() -> "PlainRuntime":
    from passgo.lab.simulator.runtime import CompiledRuntime, best_runtime

    runtime = best_runtime()
    if not isinstance(runtime, CompiledRuntime):
        print(
            "passgo: without the lab extra, the simulator runs as plain Python and is about 100"
            " times slower. Its compiler has no wheels for Alpine, 32-bit systems, or Intel Macs"
            f" after Python 3.13. {how_to_get('lab')}",
            file=sys.stderr,
        )
    return runtime


def progress_bar(*, shown: bool = True) -> "Progress":
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    hidden = not (shown and console.is_terminal)
    return Progress(*columns, console=console, transient=True, disable=hidden)
