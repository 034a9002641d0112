"""`passgo load`"""

from typing import TYPE_CHECKING, Annotated

import msgspec
import typer

from passgo.cli.options import option
from passgo.cli.terminal import fail

if TYPE_CHECKING:
    from passgo.client.load import Report


def load(
    urls: Annotated[
        list[str], typer.Argument(metavar="URL...", help="Your own server, or each of its nodes.")
    ],
    rooms: Annotated[int, typer.Option(min=1, max=100_000, help="Games at once.")] = 100,
    seconds: Annotated[float, typer.Option(min=0.1, max=86_400, help="How long to play.")] = 10,
    pace: Annotated[
        float,
        typer.Option(min=0, max=3600, help="Seconds between a room's actions. 0 is flat out."),
    ] = 1,
    password: Annotated[str | None, option("password", "The server's, if it has one.")] = None,
    json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
) -> None:
    """Play four-seat games on a server of yours, time them, and check that nothing was lost."""
    from passgo.client.load import LoadFailed, loading
    from passgo.server import process_setup
    from passgo.server.addresses import read_site

    sites = [
        "".join(read_site(url) or fail(f"{url} is not an address like http://127.0.0.1:8000"))
        for url in urls
    ]

    async def main() -> "Report":
        async with loading(sites, rooms, password=password) as test:
            await test.play(seconds, pace)
            return await test.report()

    try:
        report = process_setup.run(main())
    except LoadFailed as error:
        fail(str(error))
    print(msgspec.json.encode(report).decode() if json else _in_words(report))
    raise typer.Exit(1 if report.lost or report.repeated else 0)


def _in_words(report: "Report") -> str:
    return (
        f"{report.actions:,} actions in {report.rooms:,} rooms over {report.seconds:g} s:"
        f" {report.lost:,} lost, {report.repeated:,} repeated, {report.refused:,} refused,"
        f" {report.reconnects:,} reconnects.\n"
        f"Until the last seat saw one: p50 {report.p50_ms} ms, p99 {report.p99_ms} ms,"
        f" slowest {report.max_ms} ms."
    )
