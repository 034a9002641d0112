"""House rules in a room: `inflate`, and what carries over."""

import msgspec

from passgo.engine import actions as a
from passgo.engine.formats.record import write_record
from passgo.engine.game import Game
from passgo.rooms import creation, recovery, snapshot
from passgo.rooms.protocol import commands as c
from tests.rooms.kit import ADA, Party, lobby, resources


def test_a_hello_may_have_keys_that_this_release_does_not_know():
    hello = b'{"type": "hello", "protocol": 1, "program": true, "house_rules": true, "new": 1}'
    assert msgspec.json.decode(hello, type=c.ClientMessage) == c.Hello(1, program=True)


def test_no_client_may_inflate():
    party, host = lobby(1)
    robot = party.join("Robot", program=True)
    party.state.position = {"turn": 0}
    host.do(c.Start)
    for tab in (host, robot):
        assert tab.cannot(a.Inflate) == "Only the whole table can make rents rise."
    party.room.context.match.play(a.Inflate(0), party.now)
    party.deliver(party.room.conclude())
    assert (host.game.view.rent_percent, robot.you.table["rent_percent"]) == (110, 110)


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
