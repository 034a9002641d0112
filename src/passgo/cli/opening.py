"""`passgo serve --open`: one server for a data folder, however often it is started."""

import threading
import time
import webbrowser
from collections.abc import Callable
from pathlib import Path

from passgo.cli.terminal import fail
from passgo.server.hosting.secret_link import of_running_server
from passgo.server.run import FolderInUse
from passgo.server.store import StoreError

#: For another start to check or upgrade its database, or to finish stopping.
PATIENCE_SECONDS = 120.0
_LOOK_SECONDS = 0.2


def open_meanwhile(link: str) -> None:
    """Some browsers' commands return only when their window is closed."""
    threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()


def serve_or_open(serve: Callable[[], None], folder: Path, key: str | None, *, show: bool) -> None:
    """Raises `CannotServe`. With `show`, the link may be printed."""
    give_up, has_waited = time.monotonic() + PATIENCE_SECONDS, False
    while True:
        try:
            link = of_running_server(folder, key)
        except StoreError as error:
            fail(str(error))
        if link:
            where = f" The host's page is at {link}" if show else ""
            print(
                f"Pass Go is already running, and keeps the flags that it has.{where}", flush=True
            )
            webbrowser.open(link)
            return
        try:
            serve()
        except FolderInUse:
            if time.monotonic() > give_up:
                raise
        else:
            return
        if not has_waited:
            print("Waiting for the Pass Go that is using these games...", flush=True)
        has_waited = True
        time.sleep(_LOOK_SECONDS)
