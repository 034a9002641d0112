"""A PostgreSQL URL as libpq reads it, made into one that asyncpg can use.

asyncpg sends each parameter that it does not know to the server, which refuses libpq's own.
"""

import ssl
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from passgo.server.store import StoreError

MALFORMED = "the address is not like postgresql://user:password@host/name"

#: These only tune a client.
_IGNORED = frozenset(
    {
        "client_encoding",
        "fallback_application_name",
        "gssdelegation",
        "keepalives",
        "keepalives_count",
        "keepalives_idle",
        "keepalives_interval",
        "load_balance_hosts",
        "max_protocol_version",
        "min_protocol_version",
        "pgbouncer",
        "sslcompression",
        "sslkeylogfile",
        "sslsni",
        "tcp_user_timeout",
    }
)
#: These choose or check the server, so they cannot be ignored. Each has its harmless values.
_UNSUPPORTED: dict[str, tuple[str, ...]] = {
    "channel_binding": ("disable", "prefer"),
    "gssencmode": ("disable", "prefer"),
    "hostaddr": (),
    "replication": ("0", "false", "no", "off"),
    "require_auth": (),
    "requirepeer": (),
    "requiressl": ("0",),
    "sslcertmode": ("allow",),
    "sslcrldir": (),
}
#: Other spellings of sslmode=require.
_TLS_REQUIRED = (("ssl", "true"), ("requiressl", "1"))
_FILES = ("sslcert", "sslcrl", "sslrootcert")


class PostgresUrl(NamedTuple):
    dsn: str
    connect_timeout: int | None
    #: Whether it asks for channel binding, which asyncpg lacks, and checks no certificate either.
    unverified: bool


def read_url(url: str) -> PostgresUrl:
    """Raises `StoreError`, which never quotes the password.

    >>> read_url("postgresql://db/games?connect_timeout=10&keepalives=1")[:2]
    ('postgresql://db/games?application_name=passgo', 10)
    """
    base, _, query = url.strip().partition("?")
    try:
        given = dict(parse_qsl(query.strip("&"), strict_parsing=True))
    except ValueError:
        raise StoreError(MALFORMED) from None
    timeout = _seconds(given.pop("connect_timeout", "0"))
    unverified = _settle_tls(given)
    for name, harmless in _UNSUPPORTED.items():
        if name in given and given.pop(name) not in harmless:
            raise StoreError(f"Pass Go cannot do what {name} asks. Take it out of the address.")
    kept = {name: value for name, value in given.items() if name not in _IGNORED}
    query = urlencode({"application_name": "passgo"} | kept)
    return PostgresUrl(f"{base}?{query}", timeout, unverified)


def _seconds(text: str) -> int | None:
    try:
        return int(text) if int(text) > 0 else None
    except ValueError:
        raise StoreError("connect_timeout must be a whole number of seconds") from None


def _settle_tls(given: dict[str, str]) -> bool:
    """Rewrites the TLS parameters in asyncpg's terms. Returns `PostgresUrl.unverified`."""
    if given.get("sslrootcert") == "system":
        given["sslrootcert"] = ssl.get_default_verify_paths().cafile or "system"
        given.setdefault("sslmode", "verify-full")
    for name in _FILES:
        if name in given and not Path(given[name]).is_file():
            raise StoreError(f"{name} names {given[name]}, which is not a file")
    for name, value in _TLS_REQUIRED:
        if given.get(name) == value:
            del given[name]
            given.setdefault("sslmode", "require")
    if given.get("channel_binding") != "require":
        return False
    del given["channel_binding"]
    # As with libpq, it rules out a connection without TLS.
    if given.get("sslmode") not in ("verify-ca", "verify-full"):
        given["sslmode"] = "require"
    return given["sslmode"] != "verify-full"
