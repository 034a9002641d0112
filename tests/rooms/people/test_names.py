"""Made-up names, the bank's name, and the bots of a game that begins at once."""

import json
import random

import pytest

from passgo.bots.profiles import PERSONALITIES
from passgo.engine.formats.record import read_record
from passgo.rooms import creation
from passgo.rooms.people.names import generated_name, is_taken, read_name
from passgo.rooms.protocol import commands as c
from passgo.text.people_names import made_up_name
from tests.rooms.kit import ADA, Party, lobby, resources

LIKE_THE_BANK = [
    "Bank", "BANK", "the  bank", "B a n k", "B\u0430nk", "\uff22ank", "Bank.", "[Bank]", "Bänk",
    "🏦 Bank", "\u202eknaB", "Die Bank", "Banque", "la banque", "Banca", "El Banco", "P0t",
]  # fmt: skip


@pytest.mark.parametrize("name", LIKE_THE_BANK)
def test_nobody_is_called_after_the_bank_however_they_come_by_a_name(name):
    party, ada = lobby(1)
    assert "the bank" in ada.refused(c.Rename, name)
    assert "the bank" in ada.refused(c.AddPlayer, name)
    party.join(name)
    party.join("Robot", program=True).do(c.Rename, name)
    assert party.names()[1:3] == [f"{name} 2", f"{name} 3"]
    own = creation.new_room("private", creation.Creator("Ada", name), resources(), 0)
    assert own.state.name_at(0) == f"{name} 2"


def test_a_record_s_player_is_not_called_bank_either():
    record = read_record(b'{"format": 1, "players": [{"name": "Bank"}, {"name": "Bo"}]}')
    assert creation.for_replay(record, ADA, resources(), 0).state.name_at(0) == "Bank 2"


def test_the_bots_in_an_opened_record_differ_and_keep_what_it_says_of_them():
    players = [{"name": "A"}, {"name": "B"}, {"name": "C", "bot": "hard:aggressive"}, {"name": "D"}]
    record = read_record(json.dumps({"format": 1, "players": players}).encode())
    seats = creation.from_record(record, 0, ADA, resources(), 0).state.seats
    assert [seat.bot.personality for seat in seats[1:]] == [
        "balanced",
        "aggressive",
        "conservative",
    ]


@pytest.mark.parametrize("name", ["Banks", "Bianca", "Hank", "Banksy", "Potter", "🎲"])
def test_a_name_that_is_only_near_the_banks_is_free(name):
    assert not is_taken(name, ())


@pytest.mark.parametrize(
    ("language", "right", "wrong"),
    [
        ("en", {"Jolly Otter"}, {"Otter Jolly"}),
        ("de", {"Flinker Fuchs", "Flinke Eule", "Flinkes Zebra"}, {"Flinke Fuchs", "Flinker Eule"}),
        ("fr", {"Renard Rusé", "Loutre Rusée"}, {"Renard Rusée", "Loutre Rusé"}),
        ("es", {"Búho Sabio", "Ardilla Sabia"}, {"Búho Sabia", "Ardilla Sabio"}),
    ],
)
def test_made_up_names_agree_in_gender_and_are_all_allowed(language, right, wrong):
    pick = random.Random(1)
    names = {made_up_name(language, pick) for _ in range(5000)}
    assert (len(names), right - names, wrong & names) == (400, set(), set())
    assert all(read_name(name) == name and not is_taken(name, ()) for name in names)


def test_people_keep_the_english_names_that_they_have_had():
    assert [generated_name(person) for person in ("one", "two")] == ["Eager Seal", "Gentle Lynx"]


def test_a_game_against_bots_mixes_personalities_and_its_rematch_keeps_them():
    met = set()
    for seed in range(40):
        room = creation.new_room("bots", ADA, resources(seed), 0, level="hard")
        bots = [seat.bot for seat in room.state.seats[1:]]
        assert len({bot.personality for bot in bots}) == 3
        assert {(bot.level, bot.speed) for bot in bots} == {("hard", "fast")}
        met |= {bot.personality for bot in bots}
    assert met == set(PERSONALITIES)
    party = Party(room)
    ada = party.join("Ada")
    ada.do(c.Abandon)
    ada.do(c.Rematch)
    assert [seat.bot for seat in party.rematch.seats[1:]] == bots
