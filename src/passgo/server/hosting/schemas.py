"""The JSON of the routes under /api/host."""

from typing import Annotated, Literal

import msgspec

from passgo.server.hosting.tunnel import TunnelState


class Turn(msgspec.Struct, forbid_unknown_fields=True):
    on: bool


class NewPassword(msgspec.Struct, forbid_unknown_fields=True):
    #: Null takes the password away.
    password: Annotated[str, msgspec.Meta(max_length=200)] | None


class NtfyServer(msgspec.Struct, forbid_unknown_fields=True):
    #: Null turns ntfy off.
    server: Annotated[str, msgspec.Meta(max_length=200)] | None


class WayIn(msgspec.Struct):
    on: bool
    #: What others open. Null while there is none.
    address: str | None
    #: Another device has come this way since it was opened.
    arrived: bool


class LastBackup(msgspec.Struct):
    name: str
    date: float
    bytes: int


class Disk(msgspec.Struct):
    folder: str
    #: By the database.
    used: int
    free: int


class HostState(msgspec.Struct):
    version: str
    system: Literal["windows", "mac", "other"]
    cluster: bool
    #: For each of `network`, `tunnel`, `password`, `ntfy`, `key`, `backups` and `stop` that
    #: the page cannot change, the flag or variable that decides it.
    fixed: dict[str, str]
    #: From --public-url.
    public_site: str | None
    #: A proxy evidently stands in front, whose address the server was not given.
    proxied: bool
    network: WayIn
    #: This machine's address is one of the internet's, so its network has no address for it.
    exposed: bool
    #: The page was opened from outside a container, whose own address is of no use to others.
    contained: bool
    tunnel: WayIn
    tunnel_state: TunnelState
    tunnel_cause: str
    cloudflared_downloads: str
    password: bool
    #: Whether notices can go by Web Push, or what that lacks.
    push: Literal["on", "no_address", "no_extra"]
    ntfy: str | None
    backup_folder: str | None
    last_backup: LastBackup | None
    #: Null in a cluster.
    disk: Disk | None


class BackupMade(msgspec.Struct):
    #: The damage that it found.
    faults: list[str]


class HostedRoom(msgspec.Struct):
    code: str
    phase: str
    played: float
    bytes: int
    #: Null if it is damaged.
    players: list[str] | None


class HostedRooms(msgspec.Struct):
    #: The latest played first.
    rooms: list[HostedRoom]
    total: int


class NewHostKey(msgspec.Struct):
    key: str
