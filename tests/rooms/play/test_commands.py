"""Commands that come twice, late or from the wrong seat, and saves that fail."""

import pytest

from passgo.engine import actions as a
from passgo.engine.actions import Goods
from passgo.rooms.protocol import commands as c
from passgo.rooms.protocol.messages import CommandRefused, Done, Update
from tests.engine.kit import player
from tests.rooms.kit import table

RAILROAD = Goods(deeds=(5,))


def test_an_action_comes_with_its_save_and_is_shown_before_it_is_acknowledged():
    party, ada, bo = table(player(), player())
    outcome = party.room.receive(ada.link, c.Act("x", 0, a.Roll(0)), party.now)
    assert (outcome.save.version, outcome.save.actions) == (party.version + 1, [a.Roll(0)])
    sent = [(link, type(message)) for link, message in outcome.sends]
    assert sent == [(ada.link, Update), (bo.link, Update), (ada.link, Done)]


def test_after_a_failed_save_the_action_did_not_happen_and_can_be_sent_again():
    party, ada, bo = table(player(), player())
    before = bo.game.view
    party.room.receive(ada.link, c.Act("x", 0, a.Roll(0)), party.now)
    party.room = party.room.roll_back(party.saved, party.version, party.now)
    party.deliver(party.room.resync())
    assert bo.game.view == before
    ada.do(c.Act, 0, a.Roll(0), id="x")
    assert (party.actions, bo.game.view.dice) == ([a.Roll(0)], (1, 2))


def test_a_retry_happens_once_even_across_a_restart():
    party, ada, _ = table(player(at=18), player(), dice=[(1, 1)])
    ada.do(c.Act, 0, a.Roll(0), id="x")
    ada.do(c.Say, "Doubles!", id="y")
    party.restart()
    ada = party.join("Ada")
    ada.do(c.Act, 0, a.Roll(0), id="x")
    ada.do(c.Say, "Doubles!", id="y")
    assert (party.actions, ada.chat) == ([a.Roll(0)], [])


@pytest.mark.parametrize("action", [a.Roll(0), a.Build(0, 1), a.Sell(0, 3), a.Mortgage(0, 5)])
def test_the_same_move_from_two_tabs_happens_once(action):
    party, ada, _ = table(player(at=18, owns="1=1 3=2 5"), player(), dice=[(1, 1)])
    other = party.join("Ada")
    ada.do(c.Act, 0, action)
    assert other.refused(c.Act, 0, action) == "You have already made that move."


def test_nobody_accepts_an_offer_other_than_the_one_they_saw():
    _, ada, bo = table(player(owns="5"), player())
    ada.act(a.Offer, 1, RAILROAD, Goods(10))
    seen = bo.game.step
    ada.act(a.Withdraw)
    ada.act(a.Offer, 1, RAILROAD, Goods(1000))
    assert "moved on" in bo.refused(c.Act, seen, a.Accept(1))
    assert "not reached" in bo.refused(c.Act, seen + 9, a.Accept(1))


@pytest.mark.parametrize(
    ("order", "answers"),
    [((0, 1), [Done, Done]), ((1, 0), [Done, CommandRefused])],
    ids=["up", "down"],
)
def test_bids_that_cross_are_each_judged_on_their_amount(order, answers):
    _, ada, *bidders = table(player(), player(), player(), rules={"bidding": "open"})
    ada.act(a.Roll)
    ada.act(a.Decline)
    step, got = ada.game.step, []
    for n in order:
        tab = bidders[n]
        got.append(type(tab.answer(tab.post(c.Act, step, a.Bid(n + 1, 20 + 10 * n)))))
    assert (got, ada.game.view.waiting.high, ada.game.view.waiting.leader) == (answers, 30, 2)


def test_a_bid_for_one_lot_does_not_fall_on_the_next():
    rules = {"bidding": "open"}
    party, ada, bo, cy = table(player(owns="1 39"), player(), player(), rules=rules)
    ada.act(a.Resign)
    seen = bo.game.step
    party.watch()
    party.wait(60)
    assert bo.game.view.waiting.lot == 39
    assert "moved on" in bo.refused(c.Act, seen, a.Bid(1, 20))
    assert cy.refused(c.SetOrders, seen, bid_limit=20) == "That auction is over."


def test_building_on_anothers_turn_is_not_refused_because_they_moved():
    _, ada, bo = table(player(at=17), player(owns="1 3"), rules={"anytime": True})
    ada.act(a.Roll)
    bo.do(c.Act, 0, a.Build(1, 1))


def test_a_move_for_another_seat_or_the_clock_or_against_the_rules_changes_nothing():
    _, ada, bo = table(player(), player())
    assert bo.refused(c.Act, 0, a.Roll(0)) == "That is not your seat."
    assert bo.refused(c.AskQuote, a.Offer(0, 1)) == "That is not your seat."
    assert bo.cannot(a.Roll) == "It is not your move."
    assert ada.cannot(a.Timeout) == "Only the clock can play a timeout."


def test_a_quote_answers_only_its_asker_and_saves_nothing():
    party, ada, bo = table(player(owns="1"), player(owns="3m"))
    version, heard = party.version, len(bo.messages)
    mine, _ = ada.do(c.AskQuote, a.Offer(0, 1, Goods(100), Goods(deeds=(3,)))).quote.sides
    assert (mine.cash_after, mine.fees, mine.completes) == (1397, 3, ["brown"])
    assert (party.version, len(bo.messages)) == (version, heard)


def test_one_command_settles_a_debt_by_the_plan_that_was_shown():
    party, ada, _ = table(player(0, at=36, owns="1=1 3=1 5 12"), player(owns="37=1 39=1"))
    ada.act(a.Roll)
    plan = ada.you.plan
    ada.do(c.Settle, ada.game.step)
    assert len(plan) > 1
    assert (party.actions[1:], party.waiting()) == (plan, ("manage", 0))
    assert "no debt" in ada.refused(c.Settle, ada.game.step)
