"""What the service runs with.

It is a private file, since a unit can be read by other users, and a Windows task has no variables.
"""

import contextlib
import sys
from collections.abc import Iterator
from pathlib import Path

import msgspec
import platformdirs

from passgo.service.manager import ServiceError

FORMAT = 1


class Setup(msgspec.Struct):
    format: int
    program: str
    #: The `PASSGO_*` variables, and the PATH on which `cloudflared` is found.
    environment: dict[str, str]
    #: Where the server's output goes, unless the manager keeps it.
    log: str | None

    @property
    def data(self) -> Path:
        return Path(self.environment["PASSGO_DATA"])


def setup_file() -> Path:
    return platformdirs.user_config_path("passgo", appauthor=False) / "service" / "setup.json"


def own_command() -> list[str]:
    """What starts this very Pass Go. Links are not followed, or a venv would lose its packages."""
    if getattr(sys, "frozen", False):
        return [sys.executable]
    # Without -P, a file in the user's home could hide a module.
    return [sys.executable, "-P", "-m", "passgo"]


def read_setup(file: Path) -> Setup:
    """Raises `ServiceError`."""
    try:
        setup = msgspec.json.decode(file.read_bytes(), type=Setup)
        if setup.format == FORMAT and "PASSGO_DATA" in setup.environment:
            return setup
        cause = "another release wrote it"
    except OSError as error:
        cause = str(error.strerror)
    except msgspec.DecodeError as error:
        cause = str(error)
    raise ServiceError(f"cannot use {file}: {cause}. Run `passgo service install` again.")


@contextlib.contextmanager
def replacing(file: Path, setup: Setup) -> Iterator[None]:
    """If the block fails, the file goes back to what it was."""
    before = file.read_bytes() if file.exists() else None
    file.parent.mkdir(0o700, parents=True, exist_ok=True)
    _write(file, msgspec.json.format(msgspec.json.encode(setup)))
    try:
        yield
    except BaseException:
        if before is None:
            file.unlink()
        else:
            _write(file, before)
        raise


def _write(file: Path, content: bytes) -> None:
    part = file.with_suffix(".part")
    part.touch(0o600)
    part.write_bytes(content)
    part.replace(file)
