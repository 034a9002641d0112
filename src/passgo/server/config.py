"""What an operator can set."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from ipaddress import IPv4Network, IPv6Network
from pathlib import Path


@dataclass(frozen=True, slots=True)
class Limits:
    """The defaults leave room for a tournament's phones behind one address."""

    messages_per_second: int = 20
    rooms_per_address_hour: int = 240
    connections_per_address: int = 1000
    wrong_codes_per_address_minute: int = 60
    wrong_passwords_per_address_minute: int = 5
    rooms: int = 5000
    #: Lines of chat and new names, from one person in one room.
    chat_per_minute: int = 30
    #: All else that is saved and is not a move: settings, seats, pauses, orders and bots' terms.
    changes_per_minute: int = 120
    stored_mib_per_address_day: int = 256
    #: Whether the limits per address also hold for this machine itself.
    loopback: bool = False


@dataclass(frozen=True, slots=True)
class Cluster:
    """What the nodes of one site share. The addresses may hold passwords."""

    database: str = field(repr=False)
    redis: str = field(repr=False)
    #: How long a silent node keeps its rooms.
    lease_seconds: float = 5.0


@dataclass(frozen=True, slots=True)
class Config:
    #: Where other devices reach this server, such as "http://192.168.1.20:8000".
    #: None if it listens on this machine alone.
    origin: str | None = None
    #: Whether the operator gave `origin`, so that every invite should use it.
    public: bool = False
    #: Whether `origin` is the tunnel's. That has a port of its own, so no other request is from it.
    by_tunnel: bool = False
    #: The path that the site is under, such as "/games".
    base: str = ""
    #: What making rooms and listing them needs.
    password: str | None = field(default=None, repr=False)
    #: Whose X-Forwarded headers are believed.
    proxies: tuple[IPv4Network | IPv6Network, ...] = ()
    keep_days: int = 90
    #: The folder for the server's own backups. None makes none.
    backups: Path | None = None
    limits: Limits = field(default_factory=Limits)
    cluster: Cluster | None = None
    #: The host and port for Prometheus.
    metrics: tuple[str, int] | None = None
    #: The key of the host's page, in place of the one in the data folder.
    host_key: str | None = field(default=None, repr=False)
    #: The ntfy server that notices may go through, such as "https://ntfy.example.org".
    ntfy: str | None = None
    #: An email address at which push services can reach the operator.
    push_contact: str | None = None
    #: What the host's page cannot change, each with the flag or variable that decides it.
    fixed: Mapping[str, str] = field(default_factory=dict)
    #: Whether to take another port if its own is taken, and keep to that from then on.
    any_port: bool = False

    @property
    def site(self) -> str | None:
        """What links for other devices start with."""
        return self.origin and self.origin + self.base
