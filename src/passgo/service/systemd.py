"""A unit of the user's own systemd, so that it needs no root and has the user's games."""

import getpass

import platformdirs

from passgo.service.manager import AT_BOOT, TURNED_OFF, State, ask, order

_UNIT = "passgo.service"
_SYSTEMCTL = ("systemctl", "--user")
_ESCAPES = str.maketrans(
    {"\\": "\\\\", '"': '\\"', "%": "%%", "$": "$$"} | {chr(c): f"\\x{c:02x}" for c in range(32)}
)
_NO_SESSION = (
    "It needs systemd, and that you log in as this user yourself, not by su. In a container,"
    " use its restart policy instead."
)


def unit(command: list[str]) -> str:
    # In a program's own path, systemd refuses quotes and backslashes, and has no escape for "$".
    if not command[0].isprintable() or set(command[0]) & set("\\\"'$"):
        command = ["/bin/sh", "-c", 'exec "$0" "$@"', *command]
    words = " ".join(f'"{word.translate(_ESCAPES)}"' for word in command)
    return f"""\
# Written by `passgo service install`.
[Unit]
Description=Pass Go

[Service]
ExecStart={words}
# Not after a clean exit, so that Stop on the host's page is obeyed.
Restart=on-failure
RestartSec=10
# The server ends its own workers, once they have done.
KillMode=mixed

[Install]
WantedBy=default.target
"""


class Systemd:
    log_command: str | None = f"journalctl --user-unit {_UNIT}"

    def __init__(self) -> None:
        self.file = platformdirs.user_config_path("systemd") / "user" / _UNIT

    def install(self, command: list[str]) -> None:
        # First, so that a system without systemd is left as it was.
        order(*_SYSTEMCTL, "daemon-reload", advice=_NO_SESSION)
        self.file.parent.mkdir(parents=True, exist_ok=True)
        self.file.write_text(unit(command), encoding="utf-8", errors="surrogateescape")
        order(*_SYSTEMCTL, "daemon-reload")
        order(*_SYSTEMCTL, "enable", _UNIT)
        order(*_SYSTEMCTL, "restart", _UNIT)
        # Some systems leave this to root. `state` then says so.
        ask("loginctl", "enable-linger", getpass.getuser())

    def state(self) -> State | None:
        if not self.file.exists():
            return None
        running = not ask(*_SYSTEMCTL, "is-active", _UNIT).returncode
        if ask(*_SYSTEMCTL, "is-enabled", _UNIT).returncode:
            return State(running, TURNED_OFF)
        user = getpass.getuser()
        if "Linger=yes" in ask("loginctl", "show-user", user, "--property=Linger").stdout:
            return State(running, AT_BOOT)
        return State(
            running,
            "It runs only while you are logged in. To have it start with this computer, run:"
            f" sudo loginctl enable-linger {user}",
        )

    def remove(self) -> None:
        # Lingering stays on, since the user's other services may need it.
        order(*_SYSTEMCTL, "disable", "--now", _UNIT, advice=_NO_SESSION)
        self.file.unlink()
        order(*_SYSTEMCTL, "daemon-reload")
