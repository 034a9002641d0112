"""All that the host's page shows of the server itself."""

import asyncio
import contextlib
import functools
import shutil
import sys
from importlib.metadata import version
from pathlib import Path
from typing import Literal

from aiohttp import web

from passgo.server import addresses, cloudflared
from passgo.server.backups.daily import Backups
from passgo.server.hosting.schemas import Disk, HostState, LastBackup, WayIn
from passgo.server.hosting.switches import HOSTING
from passgo.server.notices.push_services import stable_site
from passgo.server.store import sqlite_files

_SYSTEMS: dict[str, Literal["windows", "mac"]] = {"win32": "windows", "darwin": "mac"}
_version = functools.cache(version)


async def state_for(request: web.Request) -> HostState:
    hosting = request.app[HOSTING]
    hub, config, tunnel = hosting.hub, hosting.config, hosting.tunnel
    await hosting.look_at_network()
    # The backups may be on a slow drive.
    backup, disk = await asyncio.to_thread(lambda: (_last(hub.backups), _disk(hosting.folder)))
    exposed = not hosting.admits_from(hosting.network_address)
    contained = addresses.came_into_container(request)
    origin = None if exposed or contained else hosting.network_origin
    # In a container, the machine's own idea of its address is of no use to others.
    if origin and not config.public and not addresses.is_local(request.url.host or "localhost"):
        origin = str(request.url.origin())
    lack: Literal["no_extra", "no_address"] = "no_extra" if stable_site(config) else "no_address"
    return HostState(
        version=_version("passgo"),
        system=_SYSTEMS.get(sys.platform, "other"),
        cluster=config.cluster is not None,
        fixed=dict(config.fixed),
        public_site=config.site if config.public else None,
        proxied=not config.public
        and (
            bool(config.proxies) or hosting.has_seen_proxy or addresses.has_proxy_headers(request)
        ),
        network=WayIn(
            hosting.is_on_network, origin and origin + config.base, "network" in hosting.arrived
        ),
        exposed=exposed,
        contained=contained,
        tunnel=WayIn(tunnel.is_on, tunnel.link, "tunnel" in hosting.arrived),
        tunnel_state=tunnel.state,
        tunnel_cause=tunnel.cause,
        cloudflared_downloads=cloudflared.DOWNLOADS,
        password=hub.password.digest is not None,
        push="on" if hub.notices.ways.push_site else lack,
        ntfy=hub.config.ntfy,
        backup_folder=str(hub.backups.folder) if hub.backups else None,
        last_backup=backup,
        disk=disk,
    )


def _last(backups: Backups | None) -> LastBackup | None:
    with contextlib.suppress(OSError):
        for path in backups.files() if backups else ():
            facts = path.stat()
            return LastBackup(path.name, facts.st_mtime, facts.st_size)
    return None


def _disk(folder: Path | None) -> Disk | None:
    with contextlib.suppress(OSError):
        if folder:
            used = sqlite_files.size_of(folder / sqlite_files.FILE_NAME)
            return Disk(str(folder.absolute()), used, shutil.disk_usage(folder).free)
    return None
