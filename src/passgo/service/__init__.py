"""Having the system start the server by itself: with systemd, launchd or Windows' scheduler."""

import sys

from passgo.service.launchd import Launchd
from passgo.service.manager import Manager, ServiceError
from passgo.service.systemd import Systemd
from passgo.service.windows_task import WindowsTask


def manager_of(system: str = sys.platform) -> Manager:
    """Raises `ServiceError`."""
    match system:
        case "linux":
            return Systemd()
        case "darwin":
            return Launchd()
        case "win32":
            return WindowsTask()
    raise ServiceError(
        f"this works on Linux, macOS and Windows, not on {system}. Have your system start"
        " `passgo serve` in its own way."
    )
