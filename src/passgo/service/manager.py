"""What Pass Go asks of a system's service manager."""

import subprocess
from pathlib import Path
from typing import NamedTuple, Protocol


class ServiceError(Exception):
    """Its message is one plain line for the operator."""


class State(NamedTuple):
    running: bool
    #: A sentence on when it starts, and how to have it start sooner.
    starts: str


AT_BOOT = "It starts with this computer, even if nobody logs in."
TURNED_OFF = "It does not start by itself. `passgo service install` turns that on again."


class Manager(Protocol):
    #: The command that shows the server's output, if the manager keeps it.
    log_command: str | None

    def install(self, command: list[str]) -> None:
        """In place of any earlier one, which is stopped. The new one is started."""

    def state(self) -> State | None:
        """None if it is not installed."""

    def remove(self) -> None:
        """Stop it too."""


def ask(*command: str | Path) -> subprocess.CompletedProcess[str]:
    try:
        return subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="locale",
            errors="replace",
            check=False,
        )
    except OSError as error:
        raise ServiceError(
            f"this needs {command[0]}, which cannot be run here: {error.strerror}. Have your"
            " system start `passgo serve` in its own way."
        ) from None


def order(*command: str | Path, advice: str = "") -> None:
    """As `ask`, for a command that must work."""
    done = ask(*command)
    if done.returncode:
        said = " ".join((done.stderr or done.stdout).split()) or f"status {done.returncode}"
        raise ServiceError(f"{command[0]} failed: {said.rstrip('.')}. {advice}".strip())
