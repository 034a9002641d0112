"""usage: python -m benchmarks.wide [TRIAL]...

Each feature is timed on a usual input and on a large one. A time is the CPU of all the processes
that take part, which are held to one core. It needs Linux. `held` is the most CPU that one pause of
the server's event loop took.
"""

import os
import sys
from collections.abc import Callable

from benchmarks.wide import files, gatherings, inputs, large_site, pages, served
from benchmarks.wide.timing import Figures

TRIALS: dict[str, Callable[[inputs.Size], Figures]] = {
    "python": files.python,
    "commands": files.commands,
    "lab": files.lab,
    "routes": served.routes,
    "puzzles": served.puzzles,
    "socket": served.socket,
    "tournament": gatherings.tournament,
    "days": gatherings.over_days,
    "orders": gatherings.whole_game_over_days,
    "pages": pages.pages,
    "site": large_site.site,
}


def main() -> None:
    names = sys.argv[1:] or list(TRIALS)
    if not set(names) <= set(TRIALS):
        sys.exit(f"{__doc__}\nThe trials are: {', '.join(TRIALS)}")
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    for name in names:
        usual, large = (dict(TRIALS[name](size)) for size in inputs.sizes())
        for feature, figure in usual.items():
            print(f"| {name} | {feature} | {figure} | {large[feature]} |", flush=True)


if __name__ == "__main__":
    main()
