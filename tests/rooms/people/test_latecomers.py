"""Taking a bot's seat just after the start."""

import pytest

from passgo.engine import actions as a
from passgo.rooms import recovery, snapshot
from passgo.rooms.game_results import ending_of
from passgo.rooms.people.latecomers import OPEN_ROUNDS
from passgo.rooms.protocol import commands as c
from passgo.rooms.protocol.messages import Knocking
from passgo.rooms.state import BotSpec
from tests.engine.kit import player
from tests.rooms.kit import clock, lobby, table


def against_bots(**settings):
    return table(player(), player(), player(), bots=[1, 2], **settings)


def requests(tab):
    return {each.name: each.seat_request for each in tab.room.members if each.seat_request}


@pytest.mark.parametrize("public", [False, True])
def test_a_latecomer_watches_until_the_host_gives_them_a_bots_seat(public):
    party, ada = against_bots(public=public)
    assert party.join("Cy").turned_away.may_knock
    cy = party.join("Cy", knock=True)
    assert (cy.you.seat, cy.game.step, requests(ada)) == (None, 0, {"Cy": "open"})
    assert cy.refused(c.GiveSeat, 1, cy.member) == "Only the host can do that."
    ada.do(c.GiveSeat, 1, cy.member)
    assert (cy.you.seat, cy.room.seats[1].bot, requests(ada)) == (1, None, {})
    assert (ada.log[-1], ada.you.may_hint) == ("Cy took the place of Bolt, a bot.", False)
    assert [(each.seat, each.name) for each in party.state.former_names] == [(1, "Bolt")]
    assert party.record().players[1] == {"name": "Cy", "token": "cat"}
    assert "two seats" in ada.refused(c.GiveSeat, 2, cy.member)


def test_nobody_is_seated_who_is_not_asking_or_not_there():
    party, ada = against_bots()
    cy = party.join("Cy", watch=True)
    assert "not asking" in ada.refused(c.GiveSeat, 1, cy.member)
    for on in (True, True, False):
        cy.do(c.AskSeat, on)
        assert requests(ada) == ({"Cy": "open"} if on else {})
    assert "not asking" in ada.refused(c.GiveSeat, 1, cy.member)
    cy.do(c.AskSeat, True)
    cy.close()
    assert "must be in the room" in ada.refused(c.GiveSeat, 1, cy.member)
    party.wait(60)
    assert requests(ada) == {}


@pytest.mark.parametrize("thinking", [False, True])
def test_the_bot_stops_in_the_middle_of_its_turn_and_the_person_gets_a_full_clock(thinking):
    party, ada = against_bots()
    cy = party.join("Cy", knock=True)
    ada.act(a.Roll)
    ada.act(a.Buy)
    party.unheard = [] if thinking else None
    ada.act(a.EndTurn)
    party.wait(40 if thinking else 0)
    ada.do(c.GiveSeat, 1, cy.member)
    assert clock(cy, 1) >= 60
    for think in list(party.unheard or ()):
        party.answer(think)
    party.wait(30)
    assert party.waiting() == ("roll", 1)
    cy.act(a.Roll)


@pytest.mark.parametrize("spectators", [False, True])
def test_no_is_no_even_after_a_restart(spectators):
    party, ada = against_bots(spectators=spectators, turn_timer=0)
    cy = party.join("Cy", knock=True)
    ada.do(c.DeclineSeat, cy.member)
    if spectators:
        assert (cy.refused(c.AskSeat, True), cy.you.may_ask_seat) == (
            "The host has said no.",
            False,
        )
    else:
        assert cy.turned_away.cause == "declined"
    party.restart()
    ada = party.join("Ada")
    party.wait(61)
    assert (party.join("Cy", knock=True).turned_away.may_knock, requests(ada)) == (False, {})


def test_a_host_who_said_no_can_think_again():
    party, ada = against_bots()
    cy = party.join("Cy", knock=True)
    ada.do(c.DeclineSeat, cy.member)
    assert requests(cy) == {"Cy": "declined"}
    ada.do(c.GiveSeat, 2, cy.member)
    assert cy.you.seat == 2


def test_a_request_waits_for_the_host_and_it_and_the_seat_outlive_a_restart():
    party, ada = against_bots(spectators=False)
    ada.close()
    party.join("Cy", knock=True)
    party.restart()
    cy = party.join("Cy")
    party.wait(3600)
    assert {type(message) for message in cy.messages} == {Knocking}
    party.join("Ada").do(c.GiveSeat, 1, cy.member)
    party.restart()
    assert party.join("Cy").you.seat == 1
    rebuilt, _ = snapshot.read(recovery.rebuild(party.setup, party.actions))
    assert (rebuilt.name_at(1), rebuilt.seats[1].bot, rebuilt.no_gain) == ("Cy", None, "latecomer")


@pytest.mark.parametrize("spectators", [False, True])
def test_when_the_last_bot_is_replaced_the_other_requests_end(spectators):
    party, ada = table(player(), player(), bots=[1], spectators=spectators)
    cy, di = (party.join(name, knock=True) for name in ("Cy", "Di"))
    ada.do(c.GiveSeat, 1, cy.member)
    assert (requests(ada), di.turned_away is None) == ({}, spectators)


def test_who_may_not_ask():
    party, ada = against_bots()
    assert "two seats" in ada.refused(c.AskSeat, True)
    assert not party.join("Robot", knock=True, program=True).turned_away.may_knock
    assert "program" in party.join("Robot", watch=True, program=True).refused(c.AskSeat, True)
    party.table.turns = OPEN_ROUNDS * 3
    early = party.join("Cy", knock=True)
    party.table.turns += 1
    assert not party.join("Di").turned_away.may_knock
    assert "first 10 rounds" in party.join("Di", watch=True).refused(c.AskSeat, True)
    ada.do(c.GiveSeat, 1, early.member)


def test_a_latecomer_who_leaves_is_like_any_player_who_is_away():
    party, ada = against_bots(turn_timer=0)
    cy = party.join("Cy", knock=True)
    ada.do(c.GiveSeat, 1, cy.member)
    cy.do(c.Leave)
    for action in (a.Roll, a.Buy, a.EndTurn):
        ada.act(action)
    party.wait(130)
    ada.do(c.StandIn, 1, True)
    party.wait(30)
    assert any(action.seat == 1 for action in party.actions)
    assert party.join("Cy").you.seat == 1


def test_letting_someone_in_gains_nothing_and_excuses_no_loss():
    party, ada = lobby(1, seats=2)
    ada.do(c.SetBot, 1, BotSpec("smartest"))
    ada.do(c.Start)
    cy = party.join("Cy", knock=True)
    ada.do(c.GiveSeat, 1, cy.member)
    left = ending_of(*snapshot.read(party.saved), expired=True)
    assert (party.room.rated_alone, left.losers) == ("Ada", [0])
    assert (left.no_gain, left.latecomers, ada.room.unrated) == (
        "latecomer",
        {"Cy": 1},
        "latecomer",
    )
    ada.do(c.Abandon)
    ada.do(c.Rematch)
    assert [(seat.member, seat.bot_name) for seat in party.rematch.seats] == [(1, ""), (2, "")]
