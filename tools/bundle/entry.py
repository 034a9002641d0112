"""Where the bundle starts."""

import multiprocessing
import os
import sys


def _hide_own_libraries() -> None:
    """A browser, cloudflared or systemctl must load the system's libraries, not the bundle's."""
    if sys.platform == "linux":
        os.environ.pop("LD_LIBRARY_PATH", None)
        if before := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
            os.environ["LD_LIBRARY_PATH"] = before
        # So that each worker sets that path again for itself.
        os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"


def _launch() -> None:
    double_clicked = not sys.argv[1:]
    try:
        from passgo.cli.launch import main

        main()
    except ImportError as error:
        cause = str(error).strip().rpartition("\n")[2]
        print(
            f"passgo: a part of this download cannot be loaded ({cause}). Unpack all of it again."
            " If that does not help, this system is not supported: see READ-ME.txt.",
            file=sys.stderr,
        )
        if double_clicked and sys.stdin and sys.stdin.isatty():
            # Or the window would close unread.
            input("Press Enter to close.")
        sys.exit(1)


if __name__ == "__main__":
    # A worker is this same program, and goes no further.
    multiprocessing.freeze_support()
    _hide_own_libraries()
    _launch()
