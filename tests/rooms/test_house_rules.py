"""House rules in a room: programs too old for them, `inflate`, and what carries over."""

import msgspec
import pytest

from passgo.engine import actions as a
from passgo.engine.formats.record import write_record
from passgo.engine.game import Game
from passgo.rooms import creation, recovery, snapshot
from passgo.rooms.people import old_programs
from passgo.rooms.protocol import commands as c
from tests.rooms.kit import ADA, Party, lobby, resources

NEW_RULES = [
    {"preset": "quick", "dealt_deeds": 0, "inflation_from": 0},
    {"dealt_deeds": 1},
    {"jail_rent": False},
    {"buy_on_first_lap": False},
    {"snake_eyes": 1},
    {"even_building": False},
    {"inflation_from": 1},
]


@pytest.mark.parametrize("rules", NEW_RULES)
def test_only_an_old_program_is_turned_away(rules):
    party, _ = lobby(1, rules=rules)
    assert "house rules" in party.join("Old", program=True).turned_away.reason
    assert party.join("New", program=True, house_rules=True).you.seat == 1
    assert party.join("Bo").you.seat == 2


def test_an_old_program_leaves_when_the_host_turns_a_rule_on():
    party, host = lobby(1)
    old, new = party.join("Old", program=True), party.join("New", program=True, house_rules=True)
    host.do(c.Configure, rules={"preset": "rulebook", "double_go": True})
    assert (old.turned_away, old_programs.any_seated(party.state)) == (None, True)
    host.do(c.Configure, rules={"preset": "quick"})
    assert "house rules" in old.turned_away.reason
    assert host.log[-1] == "Old had to leave: that program is too old for these rules."
    assert (new.turned_away, old_programs.any_seated(party.state)) == (None, False)
    host.do(c.Configure, rules={"preset": "standard"})
    assert party.join("Old", program=True).you.seat == 1


def test_a_program_is_as_old_as_its_last_hello():
    party, _ = lobby(1)
    party.join("Robot", program=True, house_rules=True).close()
    party.restart()
    assert not old_programs.any_seated(party.state)
    party.join("Robot", program=True)
    assert old_programs.any_seated(party.state)


def test_no_client_may_inflate_and_no_old_program_returns_once_the_room_has():
    party, host = lobby(1)
    robot = party.join("Robot", program=True, house_rules=True)
    party.state.position = {"turn": 0}
    host.do(c.Start)
    for tab in (host, robot):
        assert tab.cannot(a.Inflate) == "Only the whole table can make rents rise."
    party.room.context.match.play(a.Inflate(0), party.now)
    party.deliver(party.room.conclude())
    assert (host.game.view.rent_percent, robot.you.table["rent_percent"]) == (110, 110)
    assert party.join("Robot", program=True).turned_away


def test_a_damaged_room_is_rebuilt_with_its_own_deal():
    game = Game(2, {"preset": "quick"}, deal=[39, 37])
    record = write_record(game, [{"name": "Ada"}, {"name": "Bo"}], [], secrets=False)
    party = Party(creation.from_record(record, 0, ADA, resources(), 0))
    _, rebuilt = snapshot.read(recovery.rebuild(party.setup, []))
    assert rebuilt.table == game.table


def test_play_from_here_carries_the_turn_the_rate_and_first_laps():
    rules = {"preset": "quick", "buy_on_first_lap": False}
    position = {"turns": 60, "rent_percent": 200, "players": [{"at": 7, "first_lap": True}]}
    game, actions = Game(2, rules, position=position, dice=[(1, 2)]), [a.Roll(0), a.EndTurn(0)]
    for action in actions:
        game.apply(action)
    record = write_record(game, [{"name": "Ada"}, {"name": "Bo"}], actions, secrets=True)
    party = Party(creation.from_turn(record, 61, 1, ADA, resources(), 0))
    host = party.join("Ada")
    host.do(c.Contribute, "text")
    assert host.game.view == msgspec.structs.replace(game.view(), dice=None)
    assert (party.table.turns, party.table.rent_percent) == (61, 220)
