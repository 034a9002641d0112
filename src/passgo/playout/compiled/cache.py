"""The folder in which machine code is kept: one for each version of the source."""

import contextlib
import hashlib
import shutil
import tempfile
import time
from pathlib import Path

import numba

_DIGITS = 16
#: Other versions may be installed too, so a folder goes only once it has long been unused.
_KEPT_SECONDS = 30 * 24 * 3600


def digest_of(package: Path) -> str:
    """Numba would notice a change only to the file of the kernel itself."""
    digest = hashlib.sha256(numba.__version__.encode())
    for folder in ("engine", "playout", "bots", "lab"):
        for path in sorted((package / folder).rglob("*")):
            if path.suffix in (".py", ".json"):
                digest.update(path.read_bytes())
    return digest.hexdigest()[:_DIGITS]


def cache_folder(base: Path, digest: str) -> Path | None:
    """None if it cannot be written to."""
    folder = base / f"simulator-{digest}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        # Writing to it also marks it as used.
        tempfile.NamedTemporaryFile(dir=folder).close()
    except OSError:
        return None
    for other in base.glob("simulator-" + "[0-9a-f]" * _DIGITS):
        with contextlib.suppress(OSError):
            if other != folder and other.stat().st_mtime < time.time() - _KEPT_SECONDS:
                shutil.rmtree(other)
    return folder
