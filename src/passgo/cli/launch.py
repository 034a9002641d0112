"""The bundle's entry point, for a host who starts it with a double click."""

import collections
import contextlib
import http.server
import io
import multiprocessing
import sys
import threading
import traceback
import webbrowser
from typing import TextIO

from passgo import cli

#: For a browser to start, and fetch the page that says what went wrong.
_BROWSER_SECONDS = 60
_LAST_LINES = 40


def main() -> None:
    """With arguments it is the ordinary command, and with none `passgo serve --open`."""
    # In a bundle, a worker process starts here too.
    multiprocessing.freeze_support()
    if sys.argv[1:]:
        cli.main()
        return
    sys.argv += ["serve", "--open"]
    errors = _Tail(sys.stderr)
    with contextlib.redirect_stderr(errors):
        status = _serve()
    if status and sys.stdin and sys.stdin.isatty():
        # A window that a double click opened would close before its message could be read.
        with contextlib.suppress(EOFError, KeyboardInterrupt):
            input("Press Enter to close.")
    elif status:
        # Linux's desktops open no window at all.
        _show_in_browser(f"Pass Go cannot run.\n\n{''.join(errors.lines)}")
    sys.exit(status)


def _serve() -> int | str | None:
    """Returns the exit status."""
    try:
        cli.main()
    except SystemExit as ending:
        return ending.code
    except ImportError:
        # The bundle has its own words for a missing part.
        raise
    except Exception:
        traceback.print_exc()
        return 1
    return 0


class _Tail(io.StringIO):
    """Writes to a stream, and remembers the last of it."""

    def __init__(self, stream: TextIO) -> None:
        super().__init__()
        self._stream = stream
        self.lines = collections.deque[str](maxlen=_LAST_LINES)

    def write(self, text: str) -> int:
        self.lines.extend(text.splitlines(keepends=True))
        return self._stream.write(text)

    def flush(self) -> None:
        self._stream.flush()


def _show_in_browser(text: str) -> None:
    """Not from a file, since a sandboxed browser cannot read this program's."""
    done = threading.Event()

    class Page(http.server.BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self.send_response_only(200)
            self.send_header("Content-Type", "text/plain; charset=utf-8")
            self.end_headers()
            self.wfile.write(text.encode(errors="replace"))
            done.set()

    def open_or_give_up(link: str) -> None:
        if not webbrowser.open(link):
            done.set()

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Page) as server:
        link = f"http://127.0.0.1:{server.server_port}/"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        threading.Thread(target=open_or_give_up, args=(link,), daemon=True).start()
        done.wait(_BROWSER_SECONDS)
        server.shutdown()
