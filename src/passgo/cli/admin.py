"""`passgo admin`"""

import asyncio
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import msgspec
import typer

from passgo.cli.options import Data, data_folder, option, require_cluster_extra
from passgo.cli.terminal import as_text, fail

if TYPE_CHECKING:
    from passgo.server.admin_console import Console

T = TypeVar("T")

admin = typer.Typer(no_args_is_help=True, help="Look after the rooms of a server or cluster.")


def _read_code(typed: str) -> str:
    from passgo.rooms.people.names import read_code

    link = typed.partition("#")[0].partition("?")[0].rstrip("/")
    return read_code(as_text(link.rpartition("/")[2]))


Code = Annotated[str, typer.Argument(help="The room's code, or its link.", callback=_read_code)]
Database = Annotated[
    str | None, option("database", "A cluster's PostgreSQL database instead.", metavar="URL")
]


def _run(data: Path | None, database: str | None, work: Callable[["Console"], Awaitable[T]]) -> T:
    from passgo.server import admin_from_outside
    from passgo.server.store import StoreError

    async def main() -> T:
        async with admin_from_outside.opened(data_folder(data), database) as opened:
            return await work(opened)

    if database:
        require_cluster_extra()
    try:
        return asyncio.run(main())
    except StoreError as error:
        fail(str(error))


@admin.command()
def rooms(
    data: Data = None,
    database: Database = None,
    json: Annotated[bool, typer.Option("--json", help="Print the list as JSON.")] = False,
) -> None:
    """List every room with its size on disk, largest first."""
    found = _run(data, database, lambda console: console.db.rooms())
    if json:
        listed = [
            {"code": r.code, "phase": r.phase, "bytes": r.size, "played": r.played}
            | {"players": r.players or []}
            for r in found
        ]
        print(msgspec.json.encode({"format": 1, "rooms": listed}).decode())
        return
    if found:
        print(f"{'Code':8}{'Phase':7}{'KiB':>9}  {'Played':18}Players")
    for room in found:
        played = datetime.fromtimestamp(room.played, UTC).astimezone()
        who = "(damaged)" if room.players is None else ", ".join(room.players)
        size = room.size / 1024
        print(as_text(f"{room.code:8}{room.phase:7}{size:9,.1f}  {played:%Y-%m-%d %H:%M}  {who}"))
    total = sum(room.size for room in found) / 1024
    print(f"{len(found):,} room{'s' * (len(found) != 1)}, {total:,.1f} KiB.")


@admin.command()
def people(code: Code, data: Data = None, database: Database = None) -> None:
    """List a room's people, each with a number."""
    found = _run(data, database, lambda console: console.people(code))
    for person in found:
        role = ("plays" if person.plays else "watches") + ", hosts" * person.hosts
        print(as_text(f"{person.number:3}  {role:16}{person.name}"))
    if not found:
        print(f"Nobody is in room {code}.")


@admin.command()
def end(code: Code, data: Data = None, database: Database = None) -> None:
    """End a game with no winner. Its record stays."""
    _run(data, database, lambda console: console.ask("end", code))
    print(f"The game in room {code} is over.")


@admin.command()
def delete(code: Code, data: Data = None, database: Database = None) -> None:
    """Delete a room for good, with its record and chat."""
    _run(data, database, lambda console: console.ask("delete", code))
    print(f"Deleted room {code}.")


@admin.command()
def links(code: Code, data: Data = None, database: Database = None) -> None:
    """Make a link for each seat, for players who have lost their cookie."""
    found = _run(data, database, lambda console: console.ask("links", code)).links
    for seat in found:
        print(as_text(f"{seat.link}  {seat.name}"))
    if not found:
        print(f"No person has a seat in room {code}.")
    elif found[0].link.startswith("/"):
        print("Put the site's address in front of each.")


@admin.command()
def ban(
    code: Code,
    who: Annotated[str, typer.Argument(help="Their name in that room, or their number.")],
    data: Data = None,
    database: Database = None,
) -> None:
    """Ban one of a room's people from the whole server."""
    name = _run(data, database, lambda console: console.ban(code, who))
    print(as_text(f"Banned {name}. A bot plays on in any seat of theirs."))


@admin.command()
def bans(data: Data = None, database: Database = None) -> None:
    """List the banned, each with an id."""
    banned = _run(data, database, lambda console: console.bans())
    for each in banned:
        print(as_text(f"{each.id}  {each.name}"))
    if not banned:
        print("Nobody is banned.")


@admin.command()
def unban(
    who: Annotated[str, typer.Argument(help="Their name, or their id.")],
    data: Data = None,
    database: Database = None,
) -> None:
    """Lift a ban."""
    name = _run(data, database, lambda console: console.unban(who))
    print(as_text(f"{name} may come back."))


@admin.command()
def host_link(
    data: Data = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Make a new one. The old one stops working.")
    ] = False,
) -> None:
    """Print the secret link to the host's page."""
    from passgo.server.hosting import files
    from passgo.server.hosting.secret_link import link_to
    from passgo.server.store import StoreError

    folder = data_folder(data)
    try:
        saved = files.read_settings(folder)
        if not saved.site:
            fail(f"no server has been started with {folder} yet. Start one, or try --data.")
        if saved.key_was_given:
            fail("the server was started with --host-key, so its link ends in that key")
        key = files.new_key(folder) if replace else files.read_key(folder)
    except StoreError as error:
        fail(str(error))
    if not key:
        fail(f"{folder / files.KEY_NAME} is missing or damaged. Add --replace for a new link.")
    print(link_to(saved.public_site or saved.site, key))
