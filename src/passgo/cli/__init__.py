"""The `passgo` command: one thin module for each subcommand."""

import io
import os
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from passgo.cli.admin import admin
from passgo.cli.advise import advise
from passgo.cli.arena import arena
from passgo.cli.backup import backup
from passgo.cli.copy import copy
from passgo.cli.join import join
from passgo.cli.load import load
from passgo.cli.odds import odds
from passgo.cli.paths import expanding_paths
from passgo.cli.puzzles import puzzles
from passgo.cli.replay import replay
from passgo.cli.restore import restore
from passgo.cli.review import review
from passgo.cli.serve import serve
from passgo.cli.service import service
from passgo.cli.train import train
from passgo.cli.verify import verify

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
app.command()(serve)
app.command()(replay)
app.command()(verify)
app.command()(review)
app.command()(join)
app.command()(arena)
app.command()(advise)
app.command()(odds)
app.command()(backup)
app.command()(restore)
app.command()(copy)
app.command()(load)
app.command()(train)
app.add_typer(admin, name="admin")
app.add_typer(service, name="service")
app.add_typer(puzzles, name="puzzles")
for _command in (
    *app.registered_commands,
    *admin.registered_commands,
    *puzzles.registered_commands,
):
    _command.callback = _command.callback and expanding_paths(_command.callback)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"passgo {version('passgo')}")
        raise typer.Exit


@app.callback()
def _passgo(
    _version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Online Monopoly that anyone can host with one command."""


def main() -> None:
    # A console that cannot show a player's name should not crash on it.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    # The model is too small to gain from threads. NumPy reads these when it is imported.
    for name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ.setdefault(name, "1")
    app(prog_name="passgo", windows_expand_args=False)
