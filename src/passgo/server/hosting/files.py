"""What the host's page keeps in the data folder: outside the database, and so out of backups."""

import contextlib
import os
import re
import secrets
import sys
import tempfile
from pathlib import Path

import msgspec

from passgo.server.runtime.password import Digest
from passgo.server.store.errors import StoreError

SETTINGS_NAME, KEY_NAME = "host.json", "host.key"
#: Too long to guess, and safe in a link and a header.
KEY = re.compile(r"[\w-]{32,200}", re.ASCII)
_FORMAT = 1


class _Versioned(msgspec.Struct):
    format: int


class Saved(_Versioned):
    """The tunnel's switch is not here, since it is never resumed unasked."""

    network: bool = False
    password: Digest | None = None
    #: For each port that `--open` has found taken, the one that it took instead.
    moved: dict[int, int] = {}
    #: Where a browser on this machine found the latest server.
    site: str | None = None
    #: What the link to the host's page began with, where that differs.
    public_site: str | None = None
    #: Whether that server had --host-key, and so ignored the key that is kept here.
    key_was_given: bool = False
    ntfy: str | None = None


def defaults() -> Saved:
    return Saved(_FORMAT)


def read_settings(folder: Path) -> Saved:
    """Raises `StoreError`. Going on with the defaults would drop the password unnoticed."""
    path = folder / SETTINGS_NAME
    try:
        text = path.read_bytes()
        if msgspec.json.decode(text, type=_Versioned).format > _FORMAT:
            raise StoreError(f"{path} was written by a newer release of Pass Go. Use that release.")
        return msgspec.json.decode(text, type=Saved)
    except (FileNotFoundError, NotADirectoryError):
        return defaults()
    except OSError as error:
        raise StoreError(f"{path} cannot be read: {error.strerror}") from None
    except (msgspec.DecodeError, UnicodeError) as error:
        raise StoreError(
            f"{path} is damaged ({error}). Delete it, and set the switches of the host's page"
            " again. It holds no games."
        ) from None


def write_settings(folder: Path, saved: Saved) -> None:
    """Raises `StoreError`."""
    _write(folder / SETTINGS_NAME, msgspec.json.format(msgspec.json.encode(saved)))


def read_key(folder: Path) -> str | None:
    try:
        key = (folder / KEY_NAME).read_text(encoding="ascii").strip()
    except (OSError, UnicodeError):
        return None
    return key if KEY.fullmatch(key) else None


def new_key(folder: Path | None) -> str:
    """With no folder it is not kept. Raises `StoreError`."""
    key = secrets.token_urlsafe(32)
    if folder:
        _write(folder / KEY_NAME, key.encode())
    return key


def _write(path: Path, content: bytes) -> None:
    """Whole or not at all, and for its owner's eyes only."""
    try:
        descriptor, name = tempfile.mkstemp(".part", path.name, path.parent)
        try:
            with os.fdopen(descriptor, "wb") as file:
                file.write(content + b"\n")
                file.flush()
                os.fsync(descriptor)
            # Under sudo, the file must still be the server's to read.
            if sys.platform != "win32" and os.geteuid() == 0:
                with contextlib.suppress(PermissionError):
                    os.chown(name, path.parent.stat().st_uid, -1)
            Path(name).replace(path)
        finally:
            Path(name).unlink(missing_ok=True)
    except OSError as error:
        raise StoreError(f"{path} cannot be written: {error.strerror}") from None
