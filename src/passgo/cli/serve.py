"""`passgo serve`"""

import logging
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import platformdirs
import typer

from passgo.cli.terminal import as_text, fail
from passgo.server.config import Config, Limits

if TYPE_CHECKING:
    from passgo.bots.model import Model
    from passgo.server.run import Serving

_CONFIG, _LIMITS = Config(), Limits()


def _option(name: str, text: str, **more: Any) -> Any:
    """A flag that is also an environment variable: --keep-days is PASSGO_KEEP_DAYS."""
    variable = "PASSGO_" + name.upper().replace("-", "_")
    return typer.Option(f"--{name}", envvar=variable, help=text, **more)


def _limit(name: str, text: str) -> Any:
    return _option(name, text, min=1, rich_help_panel="Limits")


def serve(
    host: Annotated[str, _option("host", "The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, _option("port", "0 picks a free one.", min=0, max=65535)] = 8000,
    data: Annotated[
        Path | None,
        _option(
            "data", "The folder for saved games.", show_default="your data folder", readable=False
        ),
    ] = None,
    lan: Annotated[bool, _option("lan", "Let others on your network join.")] = False,
    keep_days: Annotated[
        int, _option("keep-days", "Keep a game this long after its last action.", min=1, max=36500)
    ] = _CONFIG.keep_days,
    model: Annotated[
        Path | None, _option("model", "Another model for the Smartest bots.", readable=False)
    ] = None,
    no_model: Annotated[bool, _option("no-model", "Let Smartest play as Expert.")] = False,
    max_rooms: Annotated[int, _limit("max-rooms", "Rooms awake at once.")] = _LIMITS.rooms,
    max_messages: Annotated[
        int, _limit("max-messages", "Messages a second from one connection.")
    ] = _LIMITS.messages_per_second,
    max_new_rooms: Annotated[
        int, _limit("max-new-rooms", "New rooms an hour from one address.")
    ] = _LIMITS.rooms_per_address_hour,
    max_connections: Annotated[
        int, _limit("max-connections", "Connections from one address.")
    ] = _LIMITS.connections_per_address,
    max_wrong_codes: Annotated[
        int, _limit("max-wrong-codes", "Wrong room codes a minute from one address.")
    ] = _LIMITS.wrong_codes_per_address_minute,
    limit_loopback: Annotated[
        bool,
        _option(
            "limit-loopback",
            "Apply the limits per address to this machine too.",
            rich_help_panel="Limits",
        ),
    ] = False,
) -> None:
    """Host games. Open the address that it prints in a browser."""
    # Imported here, so that the other commands start without the server.
    from passgo.rooms.scene import Supplies
    from passgo.server import run
    from passgo.server.addresses import is_local

    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    folder = (data or platformdirs.user_data_path("passgo", appauthor=False)).expanduser()
    limits = Limits(
        messages_per_second=max_messages,
        rooms_per_address_hour=max_new_rooms,
        connections_per_address=max_connections,
        wrong_codes_per_address_minute=max_wrong_codes,
        rooms=max_rooms,
        loopback=limit_loopback,
    )
    config = Config(keep_days=keep_days, limits=limits)
    listen_on = "0.0.0.0" if lan and is_local(host) else host
    brains, why_none = _load_model(model, none=no_model)

    async def main() -> None:
        async with run.serving(listen_on, port, folder, config, Supplies(model=brains)) as server:
            _announce(server, folder, shared=lan or listen_on == "0.0.0.0")
            if why_none:
                print(as_text(f"{why_none}, so Smartest plays as Expert."), file=sys.stderr)
            await run.until_stopped()

    try:
        run.run(main())
    except run.CannotServe as error:
        fail(str(error))


def _load_model(path: Path | None, *, none: bool) -> tuple["Model | None", str]:
    from passgo.bots.model import SHIPPED, BadModel, Model

    if none:
        return None, "There is no model"
    try:
        return Model.load(path or SHIPPED), ""
    except BadModel as error:
        return None, f"The model cannot be used ({error})"


def _announce(server: "Serving", folder: Path, *, shared: bool) -> None:
    import segno

    print(f"Pass Go is at {server.url}")
    if origin := server.hub.config.origin:
        print(f"Others on your network can join at {origin}")
        # Half blocks need Unicode; the larger form needs only colours.
        compact = (sys.stdout.encoding or "").lower().startswith("utf")
        segno.make_qr(origin).terminal(compact=compact, border=2)
    elif shared:
        print("This machine seems to be on no network, so nobody else can join.")
    else:
        print("Only this machine can join. Add --lan to let in others on your network.")
    print(as_text(f"Games are saved in {folder}. Press Ctrl-C to stop."), flush=True)
