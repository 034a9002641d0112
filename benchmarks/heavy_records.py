"""Files that are as hard to read as we can make them: python -m benchmarks.heavy_records"""

import contextlib
import time
import tracemalloc
from collections.abc import Callable
from itertools import count, islice

from passgo.engine.dice_and_decks import seeded_throw
from passgo.engine.formats.invalid import Invalid
from passgo.engine.formats.record import LARGEST_RECORD, MOST_VALUES, read_record

PLAYERS = '"players":[{"name":"Ada"},{"name":"Bo"}]'
START = f'{{"format":1,"seed":"s",{PLAYERS},'
OWNER = START + '"position":{"players":[{"cash":9000000}],"deeds":{"1":{"owner":0}}},'
NEST = "[" * 400 + "]" * 400
WIDE = "\U0001f3b2"
TO_AND_FRO = '{"seat":0,"do":"mortgage","space":1},{"seat":0,"do":"unmortgage","space":1},'
HAGGLE = (
    '{"seat":0,"do":"offer","to":1,"give":{"deeds":[1]},"take":{"cash":1}},'
    '{"seat":1,"do":"reject"},'
)


def filled(start: str, unit: str, end: str, size: int = LARGEST_RECORD) -> bytes:
    times = (size - len((start + end).encode())) // len(unit.encode())
    return (start + unit * times + end).encode()


def numbered(start: str, unit: Callable[[int], str], end: str, size: int = LARGEST_RECORD) -> bytes:
    """Every unit has the same length."""
    times = (size - len(start + end)) // len(unit(0))
    return (start + "".join(map(unit, islice(count(), times))) + end).encode()


def _honest_throw(index: int) -> str:
    return "[{},{}],".format(*seeded_throw("s", index))


def shapes(size: int = LARGEST_RECORD) -> dict[str, Callable[[], bytes]]:
    def of(start: str, unit: str, end: str) -> Callable[[], bytes]:
        return lambda: filled(start, unit, end, size)

    def keys(start: str, end: str) -> Callable[[], bytes]:
        return lambda: numbered(start, '"k{:06x}":0,'.format, end, size)

    named = '{"format":1,"players":[{"name":"Bo"},{"name":"'
    return {
        "tied dice": of(START + '"dice":[', "[1,1],", "[1,1]]}"),
        "honest dice": lambda: numbered(START + '"dice":[', _honest_throw, "[1,1]]}", size),
        "bad last die": of(START + '"dice":[', "[1,2],", "[1,7]]}"),
        "nesting in an unknown key": of(START + '"x":[', NEST + ",", "0]}"),
        "nesting in actions": of(START + '"actions":[', NEST + ",", "0]}"),
        "nesting in the position": of(START + '"position":{"claims":[', NEST + ",", "0]}}"),
        "objects in a player": of(named + 'Ada","x":[', '{"a":{}},', "0]}]}"),
        "open brackets": of("", "[", ""),
        "a list": of("[", "{},", "0]"),
        "unknown keys": keys(START, '"x":0}'),
        "unknown settings": keys(START + '"settings":{', '"x":0}}'),
        "deeds": keys(START + '"position":{"deeds":{', '"x":0}}}'),
        "duplicate keys": of(START, '"dice":[],', '"x":0}'),
        "a wide key": of(START + f'"{WIDE}\\n', "a", '":0}'),
        "a wide note": of(START + f'"note":"{WIDE}', "a", '"}'),
        "a setting's key": of(START + '"settings":{"', "a", '":0}}'),
        "a name": of(named, "\x7f", '"}]}'),
        "a seed": of(START + '"seed":"', "a", '"}'),
        "a verb": of(START + '"actions":[{"seat":0,"do":"', "a", '"}]}'),
        "an action's key": of(START + '"actions":[{"seat":0,"do":"roll","', "a", '":0}]}'),
        "a number": of(START + '"actions":[{"do":"roll","seat":', "9", "}]}"),
        "long numbers": of(START + '"actions":[', '{"do":"roll","seat":%s},' % ("9" * 4000), "0]}"),
        "players": of('{"format":1,"players":[', '{"name":"a"},', "{}]}"),
        "a deck": of(START + '"chance":[', '"back_3",', '""]}'),
        "fairness texts": of(
            START + '"fairness":{"fingerprint":"","secret":"","texts":[', '"ab",', '""]}}'
        ),
        "tiny actions": of(START + '"actions":[', "0,", "0]}"),
        "illegal actions": of(
            START + '"actions":[', '{"seat":0,"do":"buy"},', '{"seat":0,"do":"buy"}]}'
        ),
        "one long action": of(START + '"actions":[{"seat":0,"do":"accept","lift":[', "1,", "1]}]}"),
        "one long offer": of(
            OWNER + '"actions":[{"seat":0,"do":"offer","to":1,"give":{"deeds":[', "1,", "1]}}]}"
        ),
        "cut short": of(OWNER + '"actions":[', TO_AND_FRO, ""),
        "UTF-16": lambda: (
            filled(START + '"x":[', '["明"],', "0]}", size // 2).decode().encode("utf-16")
        ),
        "no text": lambda: bytes(range(256)) * (size // 256),
        "the longest upload": lambda: filled(
            f'{OWNER}"actions":[{(HAGGLE * (size // 672))[:-1]}],"x":[', "{},", "0]}", size
        ),
        "legal moves": of(OWNER + '"actions":[', TO_AND_FRO, '{"seat":0,"do":"roll"}]}'),
        "legal offers": of(OWNER + '"actions":[', HAGGLE, '{"seat":0,"do":"roll"}]}'),
    }


def _seconds_to_read(data: bytes) -> float:
    started = time.process_time()
    with contextlib.suppress(Invalid):
        read_record(data).new_game()
    return time.process_time() - started


def main() -> None:
    """Each file at 16 MiB, and also just under the limit on values if that refuses it."""
    for name, make in shapes().items():
        files = [make()]
        if (values := sum(map(files[0].count, (b",", b"[", b"{")))) > MOST_VALUES:
            files.append(shapes(int(0.99 * len(files[0]) * MOST_VALUES / values))[name]())
        for data in files:
            seconds = _seconds_to_read(data)
            tracemalloc.start()
            _seconds_to_read(data)
            peak = tracemalloc.get_traced_memory()[1] / 2**20
            tracemalloc.stop()
            print(f"| {name} | {len(data) / 2**20:.1f} MiB | {seconds:.2f} s | {peak:.0f} MiB |")


if __name__ == "__main__":
    main()
