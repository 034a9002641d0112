"""A roll waits for an owner to see a claim, and for a player who holds it."""

from passgo.engine import actions as a
from passgo.rooms.protocol import commands as c
from passgo.rooms.protocol.messages import CommandRefused, Done
from tests.engine.kit import player
from tests.rooms.kit import clock, table, timeouts

ANYTIME = {"anytime": True}


def claim_open(**keys):
    """Ada has landed on Cy's Baltic Avenue and ended her turn, the moment that it was shown."""
    party, ada, *others = table(player(), player(), player(owns="3"), rules={"rent": "ask"}, **keys)
    ada.act(a.Roll)
    party.watch()
    ada.act(a.EndTurn)
    return party, ada, *others


def roll(tab, **keys):
    return tab.post(c.Act, tab.game.step, a.Roll(tab.you.seat), **keys)


def test_a_roll_that_would_end_a_claim_waits_three_seconds():
    party, _, bo, _ = claim_open()
    sent = roll(bo)
    party.wait(2.99)
    assert (bo.answer(sent), bo.game.roll_in_ms, len(party.table.claims)) == (None, 3000, 1)
    party.wait(0.02)
    assert (bo.answer(sent), party.actions[-1]) == (Done(sent), a.Roll(1))


def test_the_roll_goes_ahead_as_soon_as_the_rent_is_claimed():
    party, _, bo, cy = claim_open()
    sent = roll(bo)
    cy.act(a.Claim)
    assert (bo.answer(sent), party.actions[-2:]) == (Done(sent), [a.Claim(2), a.Roll(1)])


def test_a_waiting_roll_that_is_sent_again_gets_one_answer():
    party, _, bo, _ = claim_open()
    roll(bo, id="same")
    roll(bo, id="same")
    party.wait(3)
    assert [m for m in bo.messages if isinstance(m, (Done, CommandRefused))] == [Done("same")]


def test_a_waiting_roll_is_refused_when_the_game_is_paused():
    _, ada, bo, _ = claim_open()
    sent = roll(bo)
    ada.do(c.Pause, True)
    assert bo.answer(sent).reason == "The game is paused."


def test_a_bots_roll_waits_longer():
    party, *_ = claim_open(bots=[1])
    party.wait(7.99)
    assert party.waiting() == ("roll", 1)
    party.wait(0.02)
    assert party.actions[-1] == a.Roll(1)


def test_no_roll_waits_for_an_owner_who_is_away():
    _, _, bo, cy = claim_open()
    cy.close()
    bo.act(a.Roll)


def test_a_player_holds_the_next_roll_for_fifteen_seconds_at_no_cost_to_the_roller():
    party, ada, bo = table(player(), player(owns="1 3"), rules=ANYTIME)
    bo.do(c.Hold, True)
    assert (ada.game.holding, clock(ada, 0), ada.log[-1]) == (
        [1],
        75,
        "Bo is holding the next roll.",
    )
    sent = roll(ada)
    party.wait(14.99)
    bo.act(a.Build, 1)
    assert ada.answer(sent) is None
    party.wait(0.02)
    assert ada.answer(sent) == Done(sent)


def test_a_hold_can_be_let_go_and_comes_back_once_a_round():
    _, ada, bo = table(player(at=17), player(at=17), rules=ANYTIME, dice=[(1, 2)] * 2)
    assert not ada.you.may_hold
    bo.do(c.Hold, True)
    bo.do(c.Hold, False)
    assert "once a round" in bo.refused(c.Hold, True)
    for tab in (ada, bo):
        tab.act(a.Roll)
        tab.act(a.EndTurn)
    assert bo.you.may_hold
    bo.do(c.Hold, True)


def test_a_hold_asked_for_early_starts_with_the_roll():
    party, ada, _, cy = table(player(at=17), player(), player(), rules=ANYTIME)
    ada.act(a.Roll)
    cy.do(c.Hold, True)
    party.wait(40)
    ada.act(a.EndTurn)
    assert (ada.game.roll_in_ms, timeouts(party)) == (15_000, [])


def test_there_are_no_holds_without_anytime():
    _, _, bo = table(player(), player())
    assert "at any time" in bo.refused(c.Hold, True)
