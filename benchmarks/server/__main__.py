"""usage: python -m benchmarks.server TRIAL...

Each trial starts its own servers on loopback, prints lines of JSON, and stops by itself.
"""

import argparse
import json

from benchmarks.server import disk, evening, faults, hall, memory, sleepers, speed, traffic
from passgo.server import process_setup

TRIALS = {
    "evening": evening.evening,
    "hall": hall.hall,
    "cpu": speed.cpu,
    "cluster": speed.cluster,
    "memory": memory.live_rooms,
    "sleepers": sleepers.sleepers,
    "churn": memory.churn,
    "length": memory.long_games,
    "abuse": memory.abuse,
    "traffic": traffic.traffic,
    "disk": disk.disk,
    "kills": faults.kills,
    "failover": faults.failover,
}


async def main(names: list[str]) -> None:
    for name in names:
        async for figures in TRIALS[name]():
            print(json.dumps({"trial": name, **figures}), flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trial", nargs="+", choices=TRIALS)
    process_setup.run(main(parser.parse_args().trial))
