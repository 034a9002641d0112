"""Getting in, the settings, and starting."""

import msgspec
import pytest

from passgo.engine.settings import PRESETS, Settings
from passgo.rooms import creation
from passgo.rooms.people.names import generated_name, new_code, read_code
from passgo.rooms.protocol import commands as c
from passgo.rooms.state import BotSpec, RoomSettings
from passgo.text.english import MESSAGES
from tests.rooms.kit import ADA, Party, clock, lobby, resources


def test_a_new_room_has_the_defaults_and_its_creator_as_host():
    _, ada, bo = lobby()
    assert bo.room.settings == RoomSettings(False, 4, 60, 0, "normal", True, False)
    assert bo.room.rules == PRESETS["standard"]
    assert (bo.room.host, ada.you.seat, bo.you.seat) == (ada.you.member, 0, 1)


def test_playing_against_bots_starts_at_once_in_private_and_with_no_clock():
    party = Party(creation.new_room("bots", ADA, resources(), 0))
    ada = party.join("Ada")
    assert (ada.room.phase, ada.room.settings.turn_timer, party.listed) == ("live", 0, False)
    bots = [seat.bot and (seat.bot.level, seat.bot.speed) for seat in ada.room.seats]
    assert bots == [None, *[("normal", "fast")] * 3]


def test_two_tabs_are_one_person():
    party, ada, bo = lobby()
    again = party.join("Bo")
    assert again.you == bo.you
    bo.close()
    assert [(m.name, m.present) for m in ada.room.members] == [("Ada", True), ("Bo", True)]
    again.close()
    assert [m.present for m in ada.room.members] == [True, False]


def test_codes_are_read_in_any_case_and_with_stray_spaces():
    code = new_code(resources().entropy)
    assert read_code(f" {code[:3].lower()}\u00a0{code[3:]}\n") == code


def test_a_person_always_gets_the_same_generated_name():
    assert generated_name("one") == generated_name("one") != generated_name("two")


@pytest.mark.parametrize("spectators", [True, False])
def test_a_full_room_says_so_and_offers_to_watch_where_it_can(spectators):
    party, *_ = lobby(seats=2, spectators=spectators)
    refusal = party.join("Cy").turned_away
    assert (refusal.why, refusal.may_watch) == ("full", spectators)
    assert (party.join("Cy", watch=True).you is not None) == spectators


def test_only_a_public_room_is_listed_and_only_while_its_host_is_there():
    assert not lobby()[0].listed
    party, ada, _ = lobby(kind="public")
    assert party.listed
    ada.close()
    assert not party.listed


OTHER_RULES = {
    "preset": "rulebook",
    "starting_cash": 777,
    "go_salary": 0,
    "pay_on_go": False,
    "double_go": True,
    "income_tax": "percent",
    "free_parking": "pot",
    "auctions": False,
    "purchase": "auction_all",
    "starting_bid": "price",
    "any_bid": False,
    "bank_bids": True,
    "bidding": "open",
    "anytime": True,
    "rent": "ask",
    "mortgage_breaks_set": False,
    "last_building_auction": True,
    "dealt_deeds": 2,
    "jail_rent": False,
    "buy_on_first_lap": False,
    "snake_eyes": 500,
    "even_building": False,
    "inflation_from": 80,
}


@pytest.mark.parametrize("setting", Settings.__struct_fields__)
def test_each_game_setting_is_shown_to_all_and_reaches_the_game(setting):
    party, ada, bo = lobby()
    value = OTHER_RULES[setting]
    assert getattr(bo.room.rules, setting) != value
    ada.do(c.Configure, rules={setting: value})
    assert getattr(bo.room.rules, setting) == value
    ada.do(c.Start)
    party.restart()
    assert getattr(party.table.settings, setting) == value
    assert party.record().new_game().table.settings == bo.room.rules


@pytest.mark.parametrize("seats", range(2, 9))
def test_the_seats_reach_the_game(seats):
    _, ada = lobby(1, seats=seats)
    ada.do(c.Start)
    assert len(ada.game.view.players) == len({seat.token for seat in ada.room.seats}) == seats


@pytest.mark.parametrize("timer", [0, 30, 60, 90, 120])
def test_the_turn_timer_reaches_the_game(timer):
    _, ada, _ = lobby(seats=2, turn_timer=timer)
    ada.do(c.Start)
    assert clock(ada, ada.game.view.turn) == (timer or None)


def test_a_preset_resets_every_rule_and_single_changes_keep_the_rest():
    _, ada, _ = lobby(rules={"go_salary": 400})
    ada.do(c.Configure, rules={"double_go": True})
    assert (ada.room.rules.go_salary, ada.room.rules.double_go) == (400, True)
    ada.do(c.Configure, rules={"preset": "rulebook"})
    assert ada.room.rules == PRESETS["rulebook"]


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"rules": {"purchase": "auction_all", "auctions": False}}, "needs auctions to be on"),
        ({"rules": {"starting_cash": 99}}, "Starting cash: must be from 100 to 10,000"),
        ({"rules": {"go_salery": 1}}, 'did you mean "go_salary"'),
        ({"room": {"turn_timer": 45}}, "Turn timer: 45 is not one of"),
        ({"room": {"seats": 9}}, "Seats: must be from 2 to 8"),
        ({"room": {"seats": 2}}, "3 people are seated"),
        ({"rules": {"preset": "rulebook"}, "room": {"seats": 7}}, "seats at most 6"),
        ({"rules": {"go_salary": 1}, "room": {"speed": "slow"}}, "Speed"),
    ],
)
def test_a_refused_setting_says_why(change, why):
    _, ada, *_ = lobby(3)
    assert why in ada.refused(c.Configure, **change)


def test_the_rulebook_preset_takes_a_large_table_down_to_six():
    _, ada, bo = lobby(seats=8)
    bo.do(c.Sit, 7)
    ada.do(c.Configure, rules={"preset": "rulebook"})
    assert (len(bo.room.seats), bo.room.settings.seats, bo.you.seat) == (6, 6, 5)


HOST_COMMANDS = [
    c.Configure("x", room={"speed": "fast"}),
    c.SetBot("x", 3, BotSpec()),
    c.Sit("x", 3, member=1),
    c.Balance("x"),
    c.Shuffle("x"),
    c.Draft("x", True),
    c.Pick("x", None),
    c.Remove("x", 1),
    c.HandOver("x", 2),
    c.Start("x"),
    c.Pause("x", True),
    c.Hurry("x"),
    c.Abandon("x"),
]


@pytest.mark.parametrize("command", HOST_COMMANDS, ids=lambda command: type(command).__name__)
def test_only_the_host_runs_the_room(command):
    _, _, bo = lobby()
    reason = bo.refused(type(command), **msgspec.structs.asdict(command))
    assert reason == "Only the host can do that."


def test_starting_fills_empty_seats_with_bots_and_keeps_the_chosen_ones():
    party, ada, _ = lobby()
    ada.do(c.SetBot, 3, BotSpec("expert", "shark", "slow"))
    ada.do(c.Start)
    assert [s.bot for s in ada.room.seats[2:]] == [BotSpec(), BotSpec("expert", "shark", "slow")]
    assert len(set(party.names())) == 4


def test_a_bots_level_and_personality_reach_the_game():
    games = []
    for bot in (BotSpec("easy"), BotSpec("expert"), BotSpec("expert", "gambler"), BotSpec("easy")):
        party, ada = lobby(1, seats=2)
        ada.do(c.Sit, None)
        ada.do(c.SetBot, 0, bot)
        ada.do(c.Start)
        party.wait(400)
        games.append(party.actions)
    assert games[3] == games[0] != games[1] != games[2]


def test_the_host_may_start_without_bots_but_not_alone():
    party, ada = lobby(1)
    assert ada.refused(c.Start, fill_with_bots=False) == "A game needs two players."
    bo = party.join("Bo")
    bo.do(c.Sit, 3)
    ada.do(c.Start, fill_with_bots=False)
    assert (party.names(), bo.you.seat) == (["Ada", "Bo"], 1)


def test_a_table_of_bots_alone_can_be_watched():
    party, ada = lobby(1, seats=2)
    ada.do(c.Sit, None)
    ada.do(c.Start)
    party.wait(60)
    assert (ada.you.seat, ada.you.options) == (None, [])
    assert ada.game.view.turns > 5


def test_with_spectators_off_everyone_needs_a_seat():
    _, ada, bo = lobby(spectators=False)
    bo.do(c.Sit, None)
    assert "everyone in the room needs a seat" in ada.refused(c.Start)
    bo.do(c.Sit, 2)
    ada.do(c.Start)


def test_at_most_eight_are_left_standing():
    party, ada = lobby(1)
    watchers = [party.join(f"Watcher {n}", watch=True) for n in range(9)]
    assert "At most 8" in ada.refused(c.Start)
    watchers[0].do(c.Leave)
    ada.do(c.Start)


def test_the_lobby_is_shut_once_the_game_has_started():
    _, ada, bo = lobby()
    ada.do(c.Start)
    assert bo.refused(c.Sit, None) == ada.refused(c.Start) == "The game has already started."
    assert "Only the timers" in ada.refused(c.Configure, rules={"go_salary": 0})
    assert "Only the timers" in ada.refused(c.Configure, room={"seats": 2})


def test_a_refusal_names_a_setting_as_the_lobby_does():
    _, ada = lobby(1, rules={"auctions": False})
    assert ada.refused(c.Configure, rules={"purchase": "auction_all"}).startswith("Buying: ")
    keys = (*Settings.__struct_fields__, *RoomSettings.__struct_fields__)
    assert all(f"setting.{key}" in MESSAGES for key in keys)
