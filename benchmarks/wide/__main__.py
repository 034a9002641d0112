"""usage: python -m benchmarks.wide [python] [commands] [routes] [socket] [pages] [site]

Each feature is timed on a usual input and on a large one, with everything held to one core.
It needs Linux. A route's `held` is the most CPU that one pause of the server's event loop took.
"""

import os
import sys
from collections.abc import Callable

from benchmarks.wide import files, inputs, large_site, served

TRIALS: dict[str, Callable[[inputs.Size], inputs.Figures]] = {
    "python": files.python,
    "commands": files.commands,
    "routes": served.routes,
    "socket": served.socket,
    "pages": served.pages,
    "site": large_site.site,
}


def main() -> None:
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    for name in sys.argv[1:] or TRIALS:
        usual, large = (dict(TRIALS[name](size)) for size in inputs.sizes())
        for feature, figure in usual.items():
            print(f"| {name} | {feature} | {figure} | {large[feature]} |", flush=True)


if __name__ == "__main__":
    main()
