"""Reading and writing records, and what is said of a broken one."""

import copy
import json
import random
import re

import pytest

from passgo.engine.actions import Roll, read_action
from passgo.engine.formats.invalid import Invalid
from passgo.engine.formats.record import LARGEST_RECORD, RefusedAt, read_record, write_record
from passgo.engine.game import Game
from tests.engine.random_play import random_action

PLAYERS = [{"name": "Zoë 李", "token": "hat"}, {"name": "Bo"}]
SAMPLE = {
    "format": 1,
    "settings": {"preset": "rulebook", "go_salary": 100},
    "players": PLAYERS,
    "position": {
        "players": [{"at": 33, "jail_cards": ["chest"]}, {"cash": 900}],
        "deeds": {"39": {"owner": 1}},
    },
    "dice": [[1, 2]],
    "chance": ["advance_39"],
    "actions": [
        {"seat": 0, "do": "roll"},
        {"seat": 1, "do": "claim"},
        {"seat": 0, "do": "offer", "to": 1, "give": {"cash": 5}, "take": {"deeds": [39]}},
    ],
}
#: Text that looks like a place in the file.
FALSE_PATH = "x - at `$.nowhere"


def replayed(data):
    record = read_record(data)
    game = record.new_game()
    list(record.play(game))
    return game


def played(length):
    rng = random.Random(1)
    game = Game(2, {"starting_cash": 100, "go_salary": 0}, seed="secret seed")
    actions = []
    while game.waiting() and len(actions) < length:
        actions.append(random_action(rng, game))
        game.apply(actions[-1])
    return game, actions


def test_a_finished_record_replays_without_its_seed():
    game, actions = played(10_000)
    written = json.loads(write_record(game, PLAYERS, actions, secrets=True).to_json())
    assert game.table.winner is not None
    assert (written.pop("seed"), written["players"]) == ("secret seed", PLAYERS)
    assert written["settings"] == {"preset": "standard", "starting_cash": 100, "go_salary": 0}
    assert (len(written["chance"]), len(written["chest"])) == (16, 16)
    assert replayed(json.dumps(written).encode()).table == game.table


def test_a_record_taken_mid_game_has_only_what_was_seen():
    game = Game(2, seed="secret seed", position={}, dice=[(3, 4), (6, 6)], chance=["pay_15"])
    game.apply(Roll(0))
    data = write_record(game, PLAYERS, [Roll(0)], secrets=False).to_json()
    assert json.loads(data) == {
        "format": 1,
        "players": PLAYERS,
        "settings": {"preset": "standard"},
        "position": {},
        "dice": [[3, 4]],
        "chance": ["pay_15"],
        "actions": [{"seat": 0, "do": "roll"}],
    }
    assert replayed(data).table == game.table


def test_a_printed_position_starts_a_game():
    position = replayed(json.dumps(SAMPLE | {"actions": []}).encode()).position()
    assert Game(2, position=position).position() == position


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_any_unicode_encoding_reads_the_same(encoding, newline):
    text = json.dumps(SAMPLE, indent=1, ensure_ascii=False).replace("\n", newline)
    assert read_record(text.encode(encoding)) == read_record(json.dumps(SAMPLE).encode())


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b" \n", "the file is empty"),
        (b'{"format": 1', "line 1, column 13: the file ends before the JSON does"),
        (b'{\n // mine\n "format": 1}', "line 2, column 2: not valid JSON (Expecting property"),
        (b"```json\n{}\n```", "line 1, column 1: not valid JSON"),
        ('{"李": 1 2}'.encode("utf-16"), "line 1, column 9: not valid JSON (Expecting ','"),
        (b'\xef\xbb\xbf{"seed": "\xeb"}', "byte 13: not Unicode text"),
        ('{"seed": "ë"}'.encode("cp1252"), "byte 10: not Unicode text; save the file as UTF-8"),
        (b"[]", "this is not the record of a game"),
        (b'{"name": "a list of things to buy"}', "this is not the record of a game"),
        (b'{"actions": []}', "the record does not say which format it is in"),
        pytest.param(b"[" * 200_000, "the JSON is nested too deeply", id="deep"),
        pytest.param(b"9" * 5000, "a number in the file is too long", id="long"),
        pytest.param(b" " * (LARGEST_RECORD + 1), "the file is larger than 16 MiB", id="large"),
    ],
)
def test_a_file_that_is_no_json_object_is_told_where_and_why(data, message):
    with pytest.raises(Invalid, match="^" + re.escape(message)):
        read_record(data)


def at(**position):
    return {"position": position}


def built(**levels):
    return at(deeds={key[1:]: {"owner": 0, "level": level} for key, level in levels.items()})


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": "1"}, 'format: expected a whole number, not "1"'),
        ({"format": True}, "format: expected a whole number, not true"),
        ({"format": 2, "players": 0}, "format: this release reads format 1, not 2"),
        ({"players": [{"name": "A"}, {}]}, 'players[1]: the key "name" is missing'),
        ({"players": [{"name": ""}] * 2}, "players[0].name: is empty"),
        ({"seed": "\ud800"}, "seed: is not valid Unicode"),
        (
            {"settings": {"go_salery": 1}},
            'settings: unknown key "go_salery" (did you mean "go_salary"?)',
        ),
        ({"settings": {FALSE_PATH: 1}}, f'settings: unknown key "{FALSE_PATH}"'),
        ({"settings": {"rent": FALSE_PATH}}, f'settings.rent: "{FALSE_PATH}" is not one of'),
        ({"settings": {"go_salary": -1}}, "settings.go_salary: must be from 0 to 10,000, not -1"),
        ({"settings": {"anytime": 1}}, "settings.anytime: expected true or false, not 1"),
        ({"dice": [[1, 2], [3]]}, "dice[1]: expected a list of 2, not [3]"),
        ({"fairness": {"secret": ""}}, 'fairness: the key "fingerprint" is missing'),
        ({"dice": [[1, 2], [3, 7]]}, "dice[1][1]: must be from 1 to 6, not 7"),
        ({"chance": ["back_3"] * 2}, 'chance[1]: "back_3" is listed more often than the deck'),
        ({"chest": ["jail_card"]}, "chest[0]: a player holds this jail card"),
        (at(pot=10**100), "position: an amount of money has over 100 digits"),
        (at(claims=json.loads("[" * 200 + "]" * 200)), "position: is nested too deeply"),
        (at(turn=2), "position.turn: there is no seat 2"),
        (at(players=[{}] * 3), "position.players: lists 3 in a game of 2"),
        (at(players=[{"out": True}]), "position.players: fewer than two players are left"),
        (at(players=[{"out": True, "cash": 1}]), "position.players[0]: a player who is out has no"),
        (at(players=[{}, {"csh": 1}]), 'position.players[1]: unknown key "csh" (did you mean'),
        (at(players=[{"at": 10, "jail": 3}]), "position.players[0].jail: must be from 0 to 2"),
        (at(deeds={"2": {"owner": 0}}), 'position.deeds: space "2" has no deed'),
        (at(deeds={"1": {}}), 'position.deeds.1: the key "owner" is missing'),
        (built(_12=1, _28=1), "position.deeds.12.level: only streets take buildings"),
        (built(_1=1), "position.deeds.1.level: buildings need the whole set"),
        (built(_1=5, _3=3), "position.deeds.1.level: the set's buildings are uneven"),
    ],
)
def test_an_invalid_record_is_told_the_key_and_the_cause(change, message):
    with pytest.raises(Invalid, match="^" + re.escape(message)):
        replayed(json.dumps(SAMPLE | change).encode())


@pytest.mark.parametrize(
    ("action", "message"),
    [
        ("roll", 'expected an object, not "roll"'),
        ({"seat": 0}, 'the key "do" is missing'),
        ({"do": "roll"}, 'the key "seat" is missing'),
        ({"seat": 0, "do": "rol"}, 'do: "rol" is unknown'),
        ({"seat": False, "do": "roll"}, "seat: expected a whole number, not false"),
        ({"seat": 0, "do": "roll", "space": 1}, 'unknown key "space"'),
        ({"seat": 0, "do": "roll", FALSE_PATH: 1}, f'unknown key "{FALSE_PATH}"'),
        ({"seat": 0, "do": "build", "space": 40}, "space: must be from 0 to 39, not 40"),
        ({"seat": 0, "do": "bid", "amount": 5.0}, "amount: expected a whole number, not 5.0"),
        ({"seat": 0, "do": "bid", "amount": 5, "space": None}, "space: expected a whole number"),
        ({"seat": 0, "do": "counter", "to": 1}, 'unknown key "to"'),
        ({"seat": 0, "do": "counter", "give": {"deed": []}}, 'give: unknown key "deed" (did you'),
        ({"seat": 0, "do": "accept", "lift": None}, "lift: expected a list, not null"),
    ],
)
def test_a_malformed_action_is_told_the_key_and_the_cause(action, message):
    with pytest.raises(Invalid, match="^" + re.escape(message)):
        read_action(action)


def test_a_misspelt_top_level_key_is_ignored_with_a_warning():
    warnings = []
    data = {"format": 1, "players": PLAYERS, "actons": [0], "about": "", "expect": {}}
    assert read_record(json.dumps(data).encode(), warnings.append).actions == []
    assert warnings == ['the key "actons" is ignored (did you mean "actions"?)']


def spoilt(value, junk):
    """Copies of parsed JSON, each with `junk` in one place."""
    yield junk
    if isinstance(value, (dict, list)):
        for key in value if isinstance(value, dict) else range(len(value)):
            for part in spoilt(value[key], junk):
                whole = copy.copy(value)
                whole[key] = part
                yield whole


@pytest.mark.parametrize("junk", [None, True, -1, 1.5, [[]], {FALSE_PATH: 1}, {"\ud800": 1}])
def test_junk_anywhere_is_reported_and_never_crashes(junk):
    # A player's other keys may hold anything.
    sample = SAMPLE | {"players": [{"name": "Ada"}, {"name": "Bo"}]}
    for record in spoilt(sample, junk):
        with pytest.raises((Invalid, RefusedAt)):
            replayed(json.dumps(record).encode())


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"{", "not a saved game"),
        (b'{"format": 1}', "not a saved game"),
        (b'{"format": 2}', "not 2"),
    ],
)
def test_a_damaged_or_newer_save_is_refused(data, message):
    with pytest.raises(Invalid, match=message):
        Game.load(data)
