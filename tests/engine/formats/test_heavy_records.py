"""Large and awkward files are read, or refused with a reason."""

import hashlib
import hmac
import json

import pytest

from benchmarks.heavy_records import shapes
from passgo.engine.dice_and_decks import seeded_throw
from passgo.engine.formats.invalid import Invalid, quote
from passgo.engine.formats.record import MOST_VALUES, read_record
from tests.records.kit import changed

SHAPES = shapes(256 * 1024)


@pytest.mark.parametrize("unit", [b"0,", b"[", b"{"])
def test_a_file_with_too_many_values_is_refused_unparsed(monkeypatch, unit):
    monkeypatch.delattr(json, "loads")
    with pytest.raises(Invalid, match="over 1,000,000 commas and opening brackets"):
        read_record(unit * (MOST_VALUES + 1))


def test_a_file_at_the_limit_on_values_is_read():
    start = b'{"format":1,"players":[{"name":"Ada"},{"name":"Bo"}],"x":['
    assert read_record(start + b"0," * (MOST_VALUES - 8) + b"0]}").names == ["Ada", "Bo"]


@pytest.mark.parametrize(
    "shape", ["honest dice", "nesting in an unknown key", "unknown keys", "a wide note", "UTF-16"]
)
def test_what_is_merely_large_is_read(shape):
    data = SHAPES[shape]()
    record = read_record(data)
    assert record.names == ["Ada", "Bo"]
    assert [*map(list, record.dice)] == json.loads(data).get("dice", [])


@pytest.mark.parametrize("shape", SHAPES)
def test_any_file_makes_a_game_or_gets_a_short_error(shape):
    said = ""
    try:
        read_record(SHAPES[shape]()).new_game()
    except Invalid as error:
        said = str(error)
    assert len(said) < 200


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
