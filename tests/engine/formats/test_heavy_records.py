"""Files too heavy to parse whole: the same records come of them, in a bounded memory."""

import contextlib
import hashlib
import hmac
import json
import re
import tracemalloc

import pytest

from benchmarks.heavy_records import shapes
from passgo.engine.dice_and_decks import seeded_throw
from passgo.engine.formats import record_file
from passgo.engine.formats.invalid import Invalid, quote
from passgo.engine.formats.record import RefusedAt, read_record
from tests.records.kit import FINISHED, NEAR_MISSES, SAVED, changed

SIZE = 256 * 1024
SHAPES = shapes(SIZE)


@pytest.fixture
def heavy(monkeypatch):
    """Only a record's small parts are light. For a file of `SIZE`, the real limit is in scale."""
    monkeypatch.setattr(record_file, "_HEAVIEST", record_file._HEAVIEST // 64)


def ending(record):
    game = record.new_game()
    for _ in record.play(game):
        pass
    return game.table


@pytest.mark.parametrize("how", SAVED)
def test_a_heavy_file_gives_the_record_that_a_light_one_does(monkeypatch, how):
    light = read_record(FINISHED.read_bytes())
    monkeypatch.setattr(record_file, "_HEAVIEST", 30_000)
    record = read_record(SAVED[how])
    assert isinstance(record.actions, record_file.PackedActions)
    assert (record.dice, ending(record)) == (light.dice, ending(light))
    assert (record.actions[-1], record.actions[:2]) == (light.actions[-1], light.actions[:2])
    assert record.to_json() == light.to_json()


@pytest.mark.usefixtures("heavy")
@pytest.mark.parametrize("miss", NEAR_MISSES)
def test_a_near_miss_in_a_heavy_file_gets_its_place_and_cause(miss):
    text, words = NEAR_MISSES[miss]
    said = []
    with pytest.raises((Invalid, RefusedAt)) as raised:
        ending(read_record(text.encode() + b" " * SIZE, said.append))
    assert [word for word in words if word not in f"{said} {raised.value}"] == []


@pytest.mark.usefixtures("heavy")
@pytest.mark.parametrize(
    ("shape", "message"),
    [
        ("tied dice", "dice: after 30,000 throws, it is still a tie"),
        ("bad last die", "dice[43"),
        ("nesting in the position", "position: holds far more than a game needs"),
        ("players", "players: holds far more than a game needs"),
        ("open brackets", "the JSON is nested too deeply"),
        ("a list", "expected an object"),
        ("nesting in actions", "actions[0]: malformed"),
        ("an action's key", "actions[0]: malformed (Object contains unknown field"),
        ("one long offer", "actions: holds a list of over 100"),
        ("cut short", "line 1, column 262"),
        ("no text", "byte 128: not Unicode text"),
    ],
)
def test_a_heavy_file_that_is_refused_is_told_why(shape, message):
    data = SHAPES[shape]()
    with pytest.raises(Invalid, match="^" + re.escape(message)):
        read_record(b"ab" + data[2:] if shape == "no text" else data).new_game()


@pytest.mark.usefixtures("heavy")
@pytest.mark.parametrize(
    "shape", ["honest dice", "nesting in an unknown key", "unknown keys", "a wide note", "UTF-16"]
)
def test_what_is_merely_large_is_read(shape):
    data = SHAPES[shape]()
    record = read_record(data)
    assert record.names == ["Ada", "Bo"]
    assert [*map(list, record.dice)] == json.loads(data).get("dice", [])


@pytest.mark.usefixtures("heavy")
@pytest.mark.parametrize("shape", SHAPES)
def test_no_file_takes_many_times_its_size_to_read(shape):
    data = SHAPES[shape]()
    tracemalloc.start()
    try:
        with contextlib.suppress(Invalid):
            read_record(data)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 8 * SIZE


def test_misspellings_are_looked_for_among_the_first_keys_only():
    record, warnings = changed(), []
    del record["settings"]
    read_record(
        json.dumps(record | {f"settings{n}": 0 for n in range(5000)}).encode(), warnings.append
    )
    assert 900 < len(warnings) < 1000


@pytest.mark.parametrize("length", [64, 65, 100_000])
def test_a_long_seed_gives_the_dice_of_the_published_method(length):
    seed = "s" * length
    number = int.from_bytes(hmac.digest(seed.encode(), b"dice:0", hashlib.sha256), "big") % 36
    assert seeded_throw(seed, 0) == (number // 6 + 1, number % 6 + 1)


@pytest.mark.parametrize(
    "value",
    [[0] * 99, [[0]] * 99, {"": {"": [[], ""]}, "k" * 99: 1}, json.loads("[" * 99 + "]" * 99)],
)
def test_a_quote_is_the_start_of_the_json(value):
    assert quote(value) == json.dumps(value)[:40] + "..."
