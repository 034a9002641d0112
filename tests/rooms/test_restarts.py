"""Whatever a room knows outlives a restart, and what its actions cannot tell is kept apart."""

import pytest

from passgo.engine import actions as a
from passgo.rooms import recovery
from passgo.rooms.protocol import commands as c
from tests.engine.kit import player
from tests.rooms.kit import clock, lobby, table


def test_a_bot_does_not_repeat_a_refused_offer_after_a_restart():
    seats = player(owns="19 24"), player(3000, at=7, owns="16 18")
    party, ada = table(*seats, bots=[1], turn=1, turn_timer=0)
    for _ in range(20):
        party.wait(30)
        if party.waiting() != ("trade", 0):
            break
        ada.act(a.Reject)
        party.restart()
        ada = party.join("Ada")
    offers = [action for action in party.actions if isinstance(action, a.Offer)]
    assert offers
    assert all(offers.count(offer) == 1 for offer in offers)


def test_skip_to_the_end_goes_on_after_a_restart():
    party, ada = table(player(), player(owns="37=5 39=5"), player(300), bots=[1, 2])
    ada.do(c.GiveUp)
    party.deliver(party.room.receive(ada.link, c.Hurry("hurry"), party.now))
    party.restart()
    party.join("Ada")
    party.wait(5)
    assert party.state.phase == "over"


def test_a_decision_under_an_offer_keeps_the_time_that_it_had_used():
    party, ada, _ = table(player(), player(owns="1"))
    party.wait(20)
    ada.do(c.Act, ada.game.step, a.Offer(0, 1, a.Goods(cash=10), a.Goods(deeds=(1,))))
    party.restart()
    ada, bo = party.join("Ada"), party.join("Bo")
    bo.act(a.Reject)
    assert clock(ada, 0) == pytest.approx(40, abs=0.5)


def test_a_room_is_rebuilt_from_its_setup_and_actions():
    party, ada, bo = lobby(seats=3)
    ada.do(c.Start)
    bo.do(c.Rename, "Bob")
    for tab in (ada, bo):
        tab.do(c.StandIn, tab.you.seat, True)
    party.wait(120)
    game = party.room.context.match.game.save()
    party.saved = recovery.rebuild(party.setup, party.actions)
    party.restart()
    assert party.room.context.match.game.save() == game
    assert party.join("Bo").you.seat == 1
    assert party.join("Ada").room == ada.room


def test_a_room_whose_actions_do_not_fit_is_not_rebuilt():
    party, ada, _ = lobby()
    ada.do(c.Start)
    with pytest.raises(ValueError, match="its action 0 is not allowed"):
        recovery.rebuild(party.setup, [a.Buy(0)])
    with pytest.raises(ValueError, match="its setup cannot be read"):
        recovery.rebuild(party.setup[:-9], [])
