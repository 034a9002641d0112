"""`passgo serve`"""

import asyncio
import contextlib
import ipaddress
import os
import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from passgo.cli.options import (
    BackupFolder,
    Data,
    backup_folder,
    data_folder,
    how_to_get,
    option,
    require_cluster_extra,
)
from passgo.cli.terminal import as_text, fail, print_qr
from passgo.server.config import Cluster, Config, Limits

if TYPE_CHECKING:
    from passgo.bots.learned.model import Model
    from passgo.server.run import Serving

_CONFIG, _LIMITS = Config(), Limits()
_EMAIL = re.compile(r"[\w.+-]+@[\w-]+(\.[\w-]+)+", re.ASCII)
#: What each flag decides on the host's page.
_SWITCHES = {
    "host": "network",
    "lan": "network",
    "public_url": "tunnel",
    "share": "tunnel",
    "password": "password",
    "host_key": "key",
    "ntfy": "ntfy",
}


def _limit(name: str, text: str) -> Any:
    return option(name, text, min=1, rich_help_panel="Limits")


def _hosting(name: str, text: str, **more: Any) -> Any:
    return option(name, text, rich_help_panel="Hosting", **more)


def serve(
    context: typer.Context,
    host: Annotated[str, option("host", "The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, option("port", "0 picks a free one.", min=0, max=65535)] = 8000,
    data: Data = None,
    backups: BackupFolder = None,
    lan: Annotated[bool, option("lan", "Let others on your network join.")] = False,
    share: Annotated[
        bool, option("share", "Let in friends anywhere, through a Cloudflare tunnel.")
    ] = False,
    password: Annotated[
        str | None, option("password", "Making and listing rooms needs this. Invites do not.")
    ] = None,
    open_browser: Annotated[
        bool,
        option(
            "open",
            "Open the host's page, also if it is running already. Take any free port.",
        ),
    ] = False,
    keep_days: Annotated[
        int,
        option("keep-days", "Keep an idle game for this many days of serving.", min=1, max=36500),
    ] = _CONFIG.keep_days,
    model: Annotated[
        Path | None, option("model", "Another model for the Smartest bots.", readable=False)
    ] = None,
    no_model: Annotated[bool, option("no-model", "Let Smartest play as Expert.")] = False,
    public_url: Annotated[
        str | None,
        _hosting("public-url", "Where players reach this site, with any path.", metavar="URL"),
    ] = None,
    ntfy: Annotated[
        str | None,
        _hosting("ntfy", "An ntfy server, for notices to closed phones.", metavar="URL"),
    ] = None,
    push_contact: Annotated[
        str | None,
        _hosting("push-contact", "Where push services can write to you.", metavar="EMAIL"),
    ] = None,
    host_key: Annotated[
        str | None,
        _hosting("host-key", "The secret of the host's page, in place of its own.", metavar="KEY"),
    ] = None,
    hide_host_link: Annotated[
        bool, _hosting("hide-host-link", "Keep the link to the host's page out of the output.")
    ] = False,
    check: Annotated[
        bool,
        typer.Option("--check", help="Only check the flags, and exit.", rich_help_panel="Hosting"),
    ] = False,
    trusted_proxy: Annotated[
        list[str] | None,
        _hosting("trusted-proxy", "A reverse proxy's address or network.", metavar="ADDRESS"),
    ] = None,
    database: Annotated[
        str | None, _hosting("database", "PostgreSQL, for several nodes.", metavar="URL")
    ] = None,
    redis: Annotated[
        str | None, _hosting("redis", "Redis, for several nodes.", metavar="URL")
    ] = None,
    lease_seconds: Annotated[
        float, _hosting("lease-seconds", "How long a silent node keeps its rooms.", min=1, max=300)
    ] = Cluster("", "").lease_seconds,
    metrics_port: Annotated[
        int | None, _hosting("metrics-port", "Serve Prometheus metrics here.", min=0, max=65535)
    ] = None,
    metrics_host: Annotated[
        str, _hosting("metrics-host", "The address for metrics.")
    ] = "127.0.0.1",
    log_level: Annotated[
        Literal["info", "warning", "error"], _hosting("log-level", "The least that is logged.")
    ] = "warning",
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
    max_wrong_passwords: Annotated[
        int, _limit("max-wrong-passwords", "Wrong passwords a minute from one address.")
    ] = _LIMITS.wrong_passwords_per_address_minute,
    max_chat: Annotated[
        int, _limit("max-chat", "Chat lines and renames a minute from one person.")
    ] = _LIMITS.chat_per_minute,
    max_changes: Annotated[
        int, _limit("max-changes", "Changes to a room a minute from one person.")
    ] = _LIMITS.changes_per_minute,
    max_stored: Annotated[
        int, _limit("max-stored", "MiB a day that one address may store.")
    ] = _LIMITS.stored_mib_per_address_day,
    limit_loopback: Annotated[
        bool,
        option(
            "limit-loopback",
            "Apply the limits per address to this machine too.",
            rich_help_panel="Limits",
        ),
    ] = False,
) -> None:
    """Host games. Open the address that it prints in a browser."""
    # Imported here, so that the other commands start without the server.
    from passgo.cli import opening
    from passgo.rooms.room_context import RoomResources
    from passgo.server import cloudflared, logs, process_setup, run
    from passgo.server.addresses import is_local
    from passgo.server.hosting.files import KEY
    from passgo.server.hosting.listeners import CannotServe
    from passgo.server.notices.ntfy import read_server

    if bool(database) != bool(redis):
        fail("several nodes need both --database and --redis")
    if database:
        require_cluster_extra()
    if share and (public_url or database):
        fail("--share makes its own address for one server, so drop --public-url and --database")
    if password is not None and not password.strip():
        fail("--password is blank")
    if host_key is not None and not KEY.fullmatch(host_key):
        fail("--host-key must be 32 to 200 letters, digits, hyphens or underscores")
    if push_contact and not _EMAIL.fullmatch(push_contact):
        fail("--push-contact must be an email address, like you@example.org")
    ntfy_server = read_server(ntfy) if ntfy else None
    if ntfy and not ntfy_server:
        fail("--ntfy must be a server's address, like https://ntfy.sh, with no topic or password")
    origin, base = _public_site(public_url) if public_url else (None, "")
    logs.start(log_level)
    folder = data_folder(data)
    limits = Limits(
        messages_per_second=max_messages,
        rooms_per_address_hour=max_new_rooms,
        connections_per_address=max_connections,
        wrong_codes_per_address_minute=max_wrong_codes,
        wrong_passwords_per_address_minute=max_wrong_passwords,
        rooms=max_rooms,
        chat_per_minute=max_chat,
        changes_per_minute=max_changes,
        stored_mib_per_address_day=max_stored,
        loopback=limit_loopback,
    )
    config = Config(
        origin=origin,
        public=bool(origin),
        base=base,
        password=password,
        host_key=host_key,
        ntfy=ntfy_server,
        push_contact=push_contact,
        fixed=_fixed(context),
        any_port=open_browser,
        proxies=_networks(trusted_proxy or []),
        keep_days=keep_days,
        backups=backup_folder(backups, folder),
        limits=limits,
        cluster=Cluster(database, redis, lease_seconds) if database and redis else None,
        metrics=None if metrics_port is None else (metrics_host, metrics_port),
    )
    if check:
        return
    listen_on = "0.0.0.0" if lan and is_local(host) else host
    show_link = not (hide_host_link or _prints_to_journal())
    loaded, why_none = _load_model(model, none=no_model)

    async def main() -> None:
        stop, program = process_setup.stop_signal(), cloudflared.find() if share else None
        async with run.serving(
            listen_on, port, folder, config, RoomResources(model=loaded)
        ) as server:
            if why_none:
                print(as_text(f"{why_none}, so Smartest plays as Expert."), file=sys.stderr)
            server.hosting.on_stop = stop.set
            _announce(server, folder, share=share, show_link=show_link)
            if open_browser:
                opening.open_meanwhile(server.hosting.link)
            await (_share(program, server, stop) if program else stop.wait())

    try:
        if open_browser:
            opening.serve_or_open(
                lambda: process_setup.run(main()), folder, host_key, show=show_link
            )
        else:
            process_setup.run(main())
    except (CannotServe, cloudflared.TunnelFailed) as error:
        fail(str(error))


def _prints_to_journal() -> bool:
    """systemd names the stream, so that a child whose output goes elsewhere can tell."""
    if not (journal := os.environ.get("JOURNAL_STREAM")):
        return False
    output = os.fstat(sys.stdout.fileno())
    return journal == f"{output.st_dev}:{output.st_ino}"


def _fixed(context: typer.Context) -> dict[str, str]:
    """The flags and variables that decide a switch of the host's page, even by turning it off."""
    fixed = {}
    for name, setting in _SWITCHES.items():
        source = context.get_parameter_source(name)
        if source and source.name == "COMMANDLINE":
            fixed[setting] = "--" + name.replace("_", "-")
        elif source and source.name == "ENVIRONMENT":
            fixed[setting] = f"PASSGO_{name.upper()}"
    return fixed


async def _share(program: str, server: "Serving", stop: asyncio.Event) -> None:
    from passgo.cli.share import Announcer

    async def share() -> None:
        try:
            await server.hosting.share(program, Announcer(server.hub).tell_of)
        except Exception:
            stop.set()
            raise

    sharing = asyncio.create_task(share())
    await stop.wait()
    sharing.cancel()
    with contextlib.suppress(asyncio.CancelledError):
        await sharing


def _public_site(url: str) -> tuple[str, str]:
    from passgo.server.addresses import read_site
    from passgo.server.app import clashes_with_a_route

    if not (site := read_site(url)):
        fail("--public-url must be like https://games.example.org or https://example.org/games")
    if clashes_with_a_route(site[1]):
        fail(f"--public-url cannot be under {site[1]}, which is one of the site's own paths")
    return site


def _networks(given: list[str]) -> tuple[ipaddress.IPv4Network | ipaddress.IPv6Network, ...]:
    try:
        texts = " ".join(given).replace(",", " ").split()
        return tuple(ipaddress.ip_network(text, strict=False) for text in texts)
    except ValueError as error:
        fail(f"--trusted-proxy: {error}")


def _load_model(path: Path | None, *, none: bool) -> tuple["Model | None", str]:
    from passgo.bots.learned.model import SHIPPED, BadModel, Model

    if none:
        return None, "There is no model"
    try:
        return Model.load(path or SHIPPED), ""
    except BadModel as error:
        return None, f"passgo: {error}"


def _announce(server: "Serving", folder: Path, *, share: bool, show_link: bool) -> None:
    from passgo.server.notices.push_services import has_extra, stable_site

    config, hosting = server.hub.config, server.hosting
    print(f"Pass Go is at {hosting.site}")
    if not hosting.site.startswith(server.url):
        print(f"Your proxy should pass requests to {server.url}")
    elif config.public:
        print(f"Invites point to {config.site}")
    elif origin := config.origin:
        print(f"Others on your network can join at {origin}")
        if not share:
            print_qr(origin)
    elif share:
        print("Play there yourself: your browser then keeps its seats from run to run.")
    elif hosting.is_on_network:
        print("This machine seems to be on no network, so nobody else can join.")
    elif "network" in config.fixed:
        print(f"Only this machine can join, as {config.fixed['network']} has it.")
    else:
        print("Only this machine can join. Let others in on the host's page.")
    if config.host_key:
        print(f"The host's page is at {hosting.site}/host#key= followed by your key.")
    elif show_link:
        print(f"The host's page is at {hosting.link}")
        print("Keep that link to yourself: whoever has it runs this server.")
    elif not config.cluster:
        print("For the link to the host's page, run: passgo admin host-link")
    if server.hub.password.digest:
        print("Making a room needs the password. An invite link does not.")
    if stable_site(config) and not has_extra():
        print(f"Web Push, for notices, needs the push extra. {how_to_get('push')}")
    if server.metrics_url:
        print(f"Metrics are at {server.metrics_url}")
    print(
        as_text(f"Daily backups go to {config.backups}." if config.backups else "Backups are off.")
    )
    place = "PostgreSQL" if config.cluster else folder
    print(as_text(f"Games are saved in {place}. Press Ctrl-C to stop."), flush=True)
