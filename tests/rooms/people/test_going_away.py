"""Nobody loses anything by being away, and nobody who stays is kept waiting for ever."""

import math

import pytest

from passgo.engine import actions as a
from passgo.rooms.protocol import commands as c
from tests.engine.kit import player
from tests.rooms.kit import clock, lobby, table, timeouts


@pytest.mark.parametrize("stand_in", [False, True])
def test_with_nobody_connected_a_debtor_keeps_her_hotels(stand_in):
    seats = player(185, at=1, owns="37=5 39=5"), player(), player()
    party, ada, bo = table(*seats, bots=[2], stand_in=stand_in)
    ada.act(a.Roll)
    party.watch()
    party.wait(20)
    ada.close()
    bo.close()
    assert party.room.deadline == math.inf
    party.wait(86_400)
    assert (party.waiting(), len(party.actions)) == (("debt", 0), 1)
    assert clock(party.join("Ada"), 0) == pytest.approx(40)


@pytest.mark.parametrize("spectators", [False, True])
def test_neither_a_spectator_nor_someone_knocking_keeps_the_clock_running(spectators):
    party, ada, bo = table(player(), player(), spectators=spectators, public=True)
    bo.close()
    cy = party.join("Cy", watch=spectators, knock=not spectators)
    ada.close()
    party.wait(3600)
    assert (timeouts(party), party.listed) == ([], False)
    assert not spectators or (cy.game.stands_still, cy.game.clocks) == (True, [])
    party.join("Bo")
    party.wait(61)
    assert timeouts(party) == [0]


def test_a_table_of_bots_alone_plays_while_it_is_watched():
    party, ada = table(player(), player(), player(), bots=[1, 2])
    ada.do(c.GiveUp)
    party.wait(5)
    cy = party.join("Cy", watch=True)
    ada.close()
    steps = [party.state.step]
    for _ in range(2):
        party.wait(60)
        steps.append(party.state.step)
        cy.close()
    assert steps[0] < steps[1] == steps[2]


def test_the_time_that_a_room_was_empty_is_nobodys_absence():
    party, ada, bo = table(player(), player(), turn_timer=0)
    ada.close()
    party.wait(100)
    bo.close()
    party.wait(500)
    bo = party.join("Bo")
    party.wait(199)
    assert bo.room.host == ada.member
    party.wait(1)
    assert bo.room.host == bo.member


@pytest.mark.parametrize("turn_timer", [0, 30, 60, 90, 120])
def test_the_host_is_offered_a_bot_after_two_timeouts_or_two_minutes(turn_timer):
    party, ada, bo, cy = table(player(), player(), player(), turn=1, turn_timer=turn_timer)
    bo.close()
    waited = 0
    while not ada.you.may_replace:
        party.wait(1)
        waited += 1
    assert waited == pytest.approx(min(120, 2 * turn_timer or 120), abs=3)
    assert (ada.you.may_replace, cy.you.may_replace) == ([1], [])
    party.restart()
    ada = party.join("Ada")
    ada.do(c.StandIn, 1, True)
    assert (ada.room.seats[1].stand_in, ada.you.may_replace) == (True, [])


def test_the_offer_is_withdrawn_when_the_player_moves():
    party, ada, bo = table(player(), player(), turn=1, turn_timer=0)
    party.wait(120)
    assert ada.you.may_replace == [1]
    bo.act(a.Roll)
    assert ada.you.may_replace == []


def test_a_host_who_ignores_the_offer_cannot_freeze_the_table():
    party, _, _, cy = table(player(), player(), player(), turn=1, turn_timer=0)
    stranger = party.join("Stranger", watch=True)
    party.wait(240)
    assert (cy.you.may_replace, stranger.you.may_replace) == ([1], [])
    cy.do(c.StandIn, 1, True)


def test_a_player_can_resume_a_game_whose_host_paused_it_and_went():
    party, ada, bo = table(player(), player())
    stranger = party.join("Stranger", watch=True)
    ada.do(c.Pause, True)
    assert bo.refused(c.Pause, False) == "Only the host can do that."
    ada.close()
    assert (bo.you.may_resume, stranger.you.may_resume) == (True, False)
    bo.do(c.Pause, False)
    assert bo.log[-1] == "Bo resumed the game."


def test_switching_stand_in_on_during_the_game_takes_effect_at_once():
    party, ada, bo = table(player(), player(), turn=1, turn_timer=30)
    bo.close()
    party.wait(63)
    ada.do(c.Configure, room={"stand_in": True})
    assert ada.room.seats[1].stand_in


def test_a_private_lobby_keeps_its_seats_and_is_worth_keeping():
    party, ada, bo = lobby()
    bo.close()
    party.wait(86_400)
    assert party.names()[:2] == ["Ada", "Bo"]
    ada.close()
    assert party.room.worth_keeping


def test_a_public_lobby_frees_a_guests_seat_in_half_a_minute():
    party, _, bo = lobby(kind="public")
    bo.close()
    party.wait(29)
    assert party.names()[1] == "Bo"
    party.wait(1)
    assert party.names()[1] == ""


def test_a_public_lobby_frees_its_hosts_seat_and_role_until_they_return():
    party, ada, bo = lobby(kind="public")
    ada.close()
    party.wait(30)
    assert (party.names()[0], bo.room.host, party.listed) == ("", bo.member, True)
    ada = party.join("Ada")
    assert (ada.you.seat, ada.room.host) == (0, ada.member)
