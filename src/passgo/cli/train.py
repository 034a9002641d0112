"""`passgo train`"""

import time
from pathlib import Path
from typing import Annotated

import typer

from passgo.cli.lab_options import BAD_INPUT, Jobs, model_for, progress_bar, simulator
from passgo.cli.terminal import as_text, fail

_INTERRUPTED = 130


def train(
    out: Annotated[Path, typer.Option(help="The model file to write.", dir_okay=False)] = Path(
        "model.safetensors"
    ),
    seed: Annotated[str, typer.Option(help="One seed gives one model.")] = "0",
    rounds: Annotated[int, typer.Option(min=1, max=9999, help="Rounds of play and fitting.")] = 20,
    games: Annotated[int, typer.Option(min=1, max=10_000, help="Games in each round.")] = 1000,
    checkpoints: Annotated[
        Path | None,
        typer.Option(help="The folder to keep them in.", show_default="OUT.checkpoints"),
    ] = None,
    start: Annotated[
        Path | None, typer.Option("--from", help="A model to train further, in place of a new one.")
    ] = None,
    jobs: Jobs = None,
) -> None:
    """Make a model for Smartest from self-play. Run it again to go on where it stopped."""
    from passgo.bots.learned.model import FORMAT
    from passgo.lab.train import rounds as training
    from passgo.lab.train.checkpoint import BadCheckpoint, TrainingPlan, write_whole
    from passgo.lab.workers import cores

    first = model_for([], start, no_model=False)
    if first and first.file_format != FORMAT:
        fail(
            f"{start} is of format {first.file_format}, which plays but cannot be trained",
            BAD_INPUT,
        )
    folder = checkpoints or out.with_name(f"{out.name}.checkpoints")
    plan, started = TrainingPlan(as_text(seed), rounds, games), time.monotonic()
    try:
        with progress_bar() as bar:
            task = bar.add_task("Training", total=rounds * games)
            model = training.train(
                simulator(),
                plan,
                folder,
                jobs or cores(),
                lambda played: bar.update(task, completed=played),
                first,
            )
        write_whole(out, model.to_bytes())
    except BadCheckpoint as error:
        fail(f"{error}. Remove the folder, or name another with --checkpoints.", BAD_INPUT)
    except OSError as error:
        fail(f"cannot write {error.filename or out}: {error.strerror}")
    except KeyboardInterrupt:
        fail("stopped. The same command goes on from the last whole round.", _INTERRUPTED)
    minutes = (time.monotonic() - started) / 60
    print(as_text(f"Wrote {out} after {minutes:.1f} minutes. You may remove {folder}."))
