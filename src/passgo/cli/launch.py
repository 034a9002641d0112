"""The bundle's entry point, for a host who starts it with a double click."""

import contextlib
import multiprocessing
import sys

from passgo import cli


def main() -> None:
    """With arguments it is the ordinary command, and with none `passgo serve --open`."""
    # In a bundle, a worker process starts here too.
    multiprocessing.freeze_support()
    if sys.argv[1:]:
        cli.main()
        return
    sys.argv += ["serve", "--open"]
    try:
        cli.main()
    except SystemExit as ending:
        # A window that a double click opened would close before its message could be read.
        if ending.code and sys.stdin and sys.stdin.isatty():
            with contextlib.suppress(EOFError, KeyboardInterrupt):
                input("Press Enter to close.")
        raise
