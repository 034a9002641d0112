"""What plays for a person: standing orders and stand-ins."""

import pytest

from passgo.engine import actions as a
from passgo.engine.actions import Goods
from passgo.rooms.protocol import commands as c
from tests.engine.kit import cash, player
from tests.rooms.kit import table, timeouts


def auction(*players, **rules):
    party, ada, *others = table(*players, rules=rules, turn_timer=0, dice=[(1, 2)] * 2)
    ada.act(a.Roll)
    ada.act(a.Decline)
    return party, ada, *others


def paid(party):
    return [1500 - left for left in cash(party.room.context.match.game)]


@pytest.mark.parametrize("any_bid", [True, False])
@pytest.mark.parametrize(("bidding", "step"), [("turns", 5), ("open", 1)])
def test_of_two_orders_to_bid_the_higher_wins_at_about_the_lower(bidding, step, any_bid):
    party, ada, bo = auction(player(), player(), bidding=bidding, any_bid=any_bid)
    ada.order(bid_limit=40)
    bo.order(bid_limit=300)
    bo.close()
    party.wait(60)
    assert party.table.owner[3] == 1
    assert paid(party) in ([0, 40], [0, 40 + step])


def test_an_order_bids_the_least_stops_at_its_limit_and_is_private():
    party, ada, bo = auction(player(), player())
    bo.order(bid_limit=62)
    assert (ada.you.orders.bid_limit, bo.you.orders.bid_limit) == (None, 62)
    ada.act(a.Bid, 50)
    party.wait(5)
    assert party.actions[-1] == a.Bid(1, 55)
    ada.act(a.Bid, 60)
    party.wait(5)
    assert (party.table.owner[3], paid(party)) == (0, [60, 0])


def test_an_order_never_bids_more_than_the_cash():
    party, ada, bo = auction(player(), player(30, owns="5"))
    bo.order(bid_limit=100)
    ada.act(a.Bid, 30)
    party.wait(5)
    assert party.table.owner[3] == 0


def test_leaving_an_open_auction_passes_after_every_bid_and_ends_with_it():
    party, ada, bo, cy = auction(player(), player(), player(), bidding="open")
    cy.order(leave_auction=True)
    ada.act(a.Bid, 10)
    assert party.waiting() == ("bid", 1)
    bo.act(a.Bid, 20)
    ada.act(a.Pass)
    assert (party.table.owner[3], cy.you.orders.leave_auction) == (1, False)
    assert cy.refused(c.SetOrders, cy.game.step, bid_limit=5) == "That auction is over."


def test_always_asking_for_rent_outlives_the_phone_and_the_server():
    party, _, bo = table(player(), player(owns="3"), rules={"rent": "ask"})
    bo.order(always_claim=True)
    party.restart()
    party.join("Ada").act(a.Roll)
    assert paid(party) == [4, -4]


def test_offers_from_one_player_can_be_rejected_unseen():
    party, ada, bo, cy = table(player(), player(owns="5"), player(), rules={"anytime": True})
    bo.order(reject_from=(0,))
    ada.act(a.Offer, 1, Goods(300), Goods(deeds=(5,)))
    assert party.actions[-1] == a.Reject(1)
    cy.act(a.Offer, 1, Goods(300), Goods(deeds=(5,)))
    assert party.waiting() == ("trade", 1)


def test_a_player_switches_a_bot_on_and_takes_the_seat_back():
    party, ada, bo = table(player(), player(), turn_timer=0)
    ada.do(c.StandIn, 0, True)
    assert (bo.room.seats[0].stand_in, bo.log[-1]) == (True, "A bot is playing for Ada.")
    party.wait(1)
    ada.do(c.StandIn, 0, False)
    party.wait(100)
    assert (party.actions, bo.log[-1]) == ([a.Roll(0)], "Ada is back.")


def test_making_a_move_takes_the_seat_back():
    _, ada, _ = table(player(), player())
    ada.do(c.StandIn, 0, True)
    ada.act(a.Roll)
    assert not ada.room.seats[0].stand_in


def test_a_stand_in_never_trades():
    party, ada, bo = table(player(owns="16 18 39"), player(owns="19 37"), turn_timer=0)
    bo.do(c.StandIn, 1, True)
    ada.act(a.Offer, 1, Goods(1000, (39,)))
    party.wait(10)
    assert party.actions[-1] == a.Reject(1)
    assert "make no deals" in ada.beats[-1].remark
    ada.do(c.StandIn, 0, True)
    party.wait(120)
    assert party.table.turns > 10
    assert not any(isinstance(action, a.Offer) for action in party.actions[1:])


@pytest.mark.parametrize("setting", [True, False])
def test_with_the_setting_a_bot_steps_in_after_two_timeouts_in_a_row(setting):
    party, _, bo = table(player(at=17), player(), stand_in=setting)
    party.wait(61)
    assert (timeouts(party), bo.room.seats[0].stand_in) == ([0], False)
    party.wait(61)
    assert (timeouts(party), bo.room.seats[0].stand_in) == ([0, 0], setting)


def test_a_move_between_two_timeouts_keeps_the_bot_out():
    party, ada, _ = table(player(), player(), stand_in=True)
    party.wait(61)
    ada.act(a.Buy)
    party.wait(62)
    assert (timeouts(party), ada.room.seats[0].stand_in) == ([0, 0], False)


def test_the_host_puts_in_a_bot_for_a_seat_that_has_kept_the_table_two_minutes():
    party, ada, _, cy = table(player(), player(), player(), turn=1, turn_timer=0)
    party.wait(119)
    assert "2 minutes" in ada.refused(c.StandIn, 1, True)
    party.wait(1)
    assert "2 minutes" in ada.refused(c.StandIn, 2, True)
    assert cy.refused(c.StandIn, 1, True) == "Only the host can do that."
    ada.do(c.StandIn, 1, True)
    party.wait(1)
    assert party.actions[0] == a.Roll(1)


def test_when_the_host_is_the_idler_any_player_can():
    party, _, bo = table(player(), player(), turn_timer=0)
    watcher = party.join("Cy", watch=True)
    party.wait(120)
    assert watcher.refused(c.StandIn, 0, True) == "Only the host can do that."
    bo.do(c.StandIn, 0, True)
