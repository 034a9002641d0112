"""An agent of macOS's launchd."""

import os
import plistlib
import time
from pathlib import Path

from passgo.service.manager import TURNED_OFF, State, ask, order

_LABEL = "passgo.server"
#: launchd kills what has not stopped by then.
_STOP_SECONDS = 20
#: macOS's EINPROGRESS.
_IN_PROGRESS = 36
_AT_LOGIN = (
    "It starts when you log in. To have it start with this Mac, turn on automatic login under"
    " Users & Groups."
)


def agent(command: list[str]) -> bytes:
    return plistlib.dumps(
        {
            "Label": _LABEL,
            "ProgramArguments": command,
            "RunAtLoad": True,
            # Not after a clean exit, so that Stop on the host's page is obeyed.
            "KeepAlive": {"SuccessfulExit": False},
            "ExitTimeOut": _STOP_SECONDS,
            # Or macOS holds back its CPU and disk.
            "ProcessType": "Interactive",
        }
    )


class Launchd:
    log_command: str | None = None

    def __init__(self) -> None:
        self.file = Path.home() / "Library" / "LaunchAgents" / f"{_LABEL}.plist"
        self._domain = f"gui/{os.getuid()}"
        self._target = f"{self._domain}/{_LABEL}"

    def install(self, command: list[str]) -> None:
        order("launchctl", "enable", self._target, advice="Log in at this Mac's own screen first.")
        self._unload()
        self.file.parent.mkdir(parents=True, exist_ok=True)
        self.file.write_bytes(agent(command))
        # launchd refuses a file that others can write.
        self.file.chmod(0o644)
        order("launchctl", "bootstrap", self._domain, self.file)

    def state(self) -> State | None:
        if not self.file.exists():
            return None
        shown = ask("launchctl", "print", self._target)
        return State(
            "state = running" in shown.stdout, TURNED_OFF if shown.returncode else _AT_LOGIN
        )

    def remove(self) -> None:
        self._unload()
        self.file.unlink()

    def _unload(self) -> None:
        if ask("launchctl", "bootout", self._target).returncode not in (0, _IN_PROGRESS):
            return
        # It returns before the server has stopped, and until then no other can be loaded.
        give_up = time.monotonic() + _STOP_SECONDS + 1
        while not ask("launchctl", "print", self._target).returncode and time.monotonic() < give_up:
            time.sleep(0.2)
