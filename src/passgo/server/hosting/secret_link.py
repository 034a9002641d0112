"""The link that opens the host's page, and finding the running server that it belongs to."""

import contextlib
import hmac
import http.client
import secrets
from pathlib import Path

from yarl import URL

from passgo.server.hosting import files

_PROOF_SECONDS = 3


def link_to(site: str, key: str) -> str:
    """Browsers send nothing after a `#`, so no log, Referer or chat's preview gets the key."""
    return f"{site}/host#key={key}"


def proof(key: str, challenge: str, port: int) -> str:
    """With the port, so that a program on another cannot pass the question on."""
    return hmac.new(
        key.encode(), f"{port} {challenge}".encode(errors="replace"), "sha256"
    ).hexdigest()


class HostKey:
    def __init__(self, folder: Path | None, given: str | None) -> None:
        """With neither, it lasts for this run. Raises `StoreError`."""
        self._folder = None if given else folder
        self._unkept = given or files.new_key(None)
        if not self.current():
            self.replace()

    def current(self) -> str | None:
        """It is read each time, since `passgo admin` can replace it."""
        return files.read_key(self._folder) if self._folder else self._unkept

    def matches(self, shown: str) -> bool:
        key = self.current()
        return bool(key and files.KEY.fullmatch(shown) and hmac.compare_digest(shown, key))

    def replace(self) -> str:
        """Raises `StoreError`."""
        self._unkept = files.new_key(self._folder)
        return self._unkept


def of_running_server(folder: Path, given_key: str | None) -> str | None:
    """The link, if what has the folder's port now knows the key already. Raises `StoreError`."""
    saved, key = files.read_settings(folder), given_key or files.read_key(folder)
    if not (saved.site and key):
        return None
    challenge = secrets.token_hex(16)
    with contextlib.suppress(OSError, ValueError, http.client.HTTPException):
        url = URL(saved.site)
        asking = http.client.HTTPConnection(url.host or "", url.port, timeout=_PROOF_SECONDS)
        with contextlib.closing(asking):
            asking.request("GET", f"/api/host/proof?challenge={challenge}")
            expected = proof(key, challenge, asking.port).encode()
            if hmac.compare_digest(asking.getresponse().read(len(expected)), expected):
                return link_to(saved.public_site or saved.site, key)
    return None
