"""`passgo join`"""

import asyncio
import contextlib
import sys
from pathlib import Path
from typing import Annotated

import typer

from passgo.cli.lab_options import BAD_INPUT, check_players, model_for
from passgo.cli.terminal import as_text, fail


def join(
    room_url: Annotated[str, typer.Argument(help="The room's invite link.")],
    bot: Annotated[
        str,
        typer.Option(help="module:Class, with any (ARGUMENTS), or any other player of the arena."),
    ],
    name: Annotated[
        str | None, typer.Option(help="Its name at the table.", show_default="the class's")
    ] = None,
    identity: Annotated[
        Path | None,
        typer.Option(help="A file for its secret, so that a later run gets the same seat."),
    ] = None,
    # Not from PASSGO_PASSWORD, which would send one's own server's password to a stranger's.
    password: Annotated[
        str | None, typer.Option(help="A private server's password. An invite link needs none.")
    ] = None,
) -> None:
    """Seat a bot of your own in a live room, and play one game."""
    from passgo.client.join import CannotJoin, RemoteBot, read_link, sign_in
    from passgo.lab.players import seat_player
    from passgo.lab.user_class_loader import without_arguments
    from passgo.rooms.people.names import LONGEST_NAME
    from passgo.server.logs import ignore_resets

    try:
        origin, code = read_link(room_url)
    except CannotJoin as error:
        fail(str(error), BAD_INPUT)
    check_players([bot])
    model = model_for([bot], None, no_model=False)
    known = _read_secret(identity) if identity else None

    async def play() -> str:
        default = without_arguments(bot).rpartition(":")[2][:LONGEST_NAME]
        secret = await sign_in(origin, name or default, known, password)
        if identity and not known:
            _write_secret(identity, secret)
        remote = RemoteBot(lambda seat: seat_player(bot, seat, code, model), _report)
        return await remote.play(origin, code, secret)

    ignore_resets()
    try:
        with contextlib.suppress(KeyboardInterrupt):
            print(asyncio.run(play()))
    except CannotJoin as error:
        fail(str(error))


def _report(line: str) -> None:
    print(as_text(line), file=sys.stderr)


def _read_secret(path: Path) -> str | None:
    from passgo.server.http.identity import SECRET

    try:
        secret = path.read_text(encoding="ascii", errors="replace").strip()
    except FileNotFoundError:
        return None
    except OSError as error:
        fail(f"cannot read {path}: {error.strerror}", BAD_INPUT)
    if not SECRET.fullmatch(secret):
        fail(f"{path} is not an identity file. Name a new file.", BAD_INPUT)
    return secret


def _write_secret(path: Path, secret: str) -> None:
    try:
        path.touch(0o600)
        path.write_text(secret, encoding="ascii")
    except OSError as error:
        fail(f"cannot write {path}: {error.strerror}", BAD_INPUT)
