"""Asking for a pause, giving a minute, and what an abandoned game shows."""

import pytest

from passgo.bots.learned.model import SHIPPED, Model
from passgo.engine import actions as a
from passgo.rooms import views
from passgo.rooms.protocol import commands as c
from tests.engine.kit import player
from tests.rooms.kit import clock, resources, table, timeouts


def test_a_player_asks_for_a_pause_once_a_round_and_the_host_answers():
    party, ada, bo, cy = table(player(), player(), player())
    bo.do(c.AskPause)
    assert (ada.game.pause_asker, ada.log[-1]) == (1, "Bo is asking for a pause.")
    ada.do(c.Pause, False)
    assert (ada.game.pause_asker, bo.you.may_ask_pause) == (None, False)
    assert "once a round" in bo.refused(c.AskPause)
    cy.do(c.AskPause)
    ada.do(c.Pause, True)
    assert (ada.game.pause_asker, party.state.paused) == (None, True)


def test_a_paused_game_is_listed_with_its_mover_and_goes_on_the_next_day():
    party, *tabs = table(player(), player(), turn=1)
    tabs[0].do(c.Pause, True)
    listing = views.listing(party.room.context)
    assert (listing.paused, listing.waiting) == (True, [1])
    for tab in tabs:
        tab.close()
    party.wait(86_400)
    party.restart()
    bo = party.join("Bo")
    bo.do(c.Pause, False)
    assert clock(bo, 1) == 60
    bo.act(a.Roll)


def test_another_device_gives_a_minute_once_a_decision():
    party, ada, cy = table(player(), player(), player(), shared=[1])
    party.watch()
    party.wait(50)
    assert (ada.you.may_give_time, ada.at(1).may_give_time, cy.you.may_give_time) == (
        False,
        False,
        True,
    )
    assert "another device" in ada.refused(c.GiveTime, 0, by=ada.at(1).member)
    cy.do(c.GiveTime, 0)
    assert (clock(ada, 0), ada.game.clocks[0].length_ms) == (70, 120_000)
    assert "has had its extra minute" in cy.refused(c.GiveTime, 0)
    party.wait(69.9)
    assert (timeouts(party), cy.you.may_replace) == ([], [])
    party.wait(0.2)
    assert timeouts(party) == [0]
    assert "moved on" in cy.refused(c.GiveTime, 0)
    cy.do(c.GiveTime, cy.game.step)


@pytest.mark.parametrize("restart", [False, True])
def test_an_offer_or_a_restart_neither_loses_the_minute_nor_earns_another(restart):
    party, ada, bo = table(player(), player(owns="3"))
    party.watch()
    bo.do(c.GiveTime, 0)
    ada.act(a.Offer, 1, a.Goods(cash=1), a.Goods(deeds=(3,)))
    if restart:
        party.restart()
        ada, bo = party.join("Ada"), party.join("Bo")
    assert ada.you.may_give_time
    bo.act(a.Reject)
    assert 120 <= clock(ada, 0) < 123
    assert not bo.you.may_give_time


def test_there_is_no_minute_to_give_without_a_clock():
    _, _, bo = table(player(), player(), turn_timer=0)
    assert bo.refused(c.GiveTime, 0) == "Nobody is on the clock."


def test_chances_are_shown_only_once_a_game_is_abandoned():
    party, ada, bo = table(player(100), player(owns="16=5 18=5 19=5"))
    party.room.context.resources = resources(model=Model.load(SHIPPED))
    party.restart()
    ada, bo = party.join("Ada"), party.join("Bo")
    assert bo.game.chances is None
    ada.do(c.Abandon)
    assert bo.game.view.winner is None
    assert bo.game.chances[1] > 0.9
    assert sum(bo.game.chances) == pytest.approx(1, abs=0.01)
