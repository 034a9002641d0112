"""Bots and auto-bids never keep a person waiting long for an auction."""

import pytest

from passgo.engine import actions as a
from passgo.rooms.protocol import commands as c
from passgo.rooms.state import BotSpec
from tests.engine.kit import player
from tests.rooms.kit import table

RULES = [
    {"preset": preset, "any_bid": any_bid, "bank_bids": not any_bid}
    for preset in ("standard", "rulebook")
    for any_bid in (True, False)
]


def seconds_until_sold(party):
    start = party.now
    while party.waiting()[0] == "bid":
        party.wait(0.05)
        assert party.now - start < 60
    party.watch()
    return party.now - start


@pytest.mark.parametrize("speed", ["normal", "slow"])
@pytest.mark.parametrize("rules", RULES)
def test_three_bots_settle_boardwalk_within_five_seconds(rules, speed):
    seats = player(at=36), player(owns="37"), player(), player()
    party, ada = table(*seats, bots=[1, 2, 3], rules=rules, turn_timer=0)
    for seat in party.state.seats[1:]:
        seat.bot = BotSpec(speed=speed)
    ada.act(a.Roll)
    party.watch()
    ada.act(a.Decline)
    ada.order(leave_auction=True)
    assert seconds_until_sold(party) <= 5
    assert party.table.owner[39] in (1, 2, 3)
    assert len(ada.beats) < 100


@pytest.mark.parametrize("rules", RULES)
def test_so_do_two_auto_bids(rules):
    party, ada, bo = table(player(at=36), player(), rules=rules, turn_timer=0)
    ada.act(a.Roll)
    party.watch()
    ada.act(a.Decline)
    ada.order(bid_limit=900)
    bo.do(c.SetOrders, bo.game.step, bid_limit=1000)
    assert seconds_until_sold(party) <= 5
    assert party.table.owner[39] == 1
    assert 895 <= 1500 - party.table.players[1].cash <= 905
