"""Hosts, spectators, other devices, names and chat."""

import msgspec
import pytest

from passgo.engine import actions as a
from passgo.rooms.protocol import commands as c
from passgo.rooms.protocol.messages import Knocking
from tests.engine.kit import player
from tests.rooms.kit import lobby, table


def test_the_host_hands_the_room_over_to_someone_present():
    _, ada, bo, cy = lobby(3)
    cy.close()
    assert ada.refused(c.HandOver, cy.member) == "The new host must be a person who is in the room."
    ada.do(c.HandOver, bo.member)
    assert ada.refused(c.Start) == "Only the host can do that."
    bo.do(c.Start)


def test_a_host_who_leaves_is_followed_by_the_longest_present_player():
    party, ada = lobby(1)
    party.join("Early watcher", watch=True)
    party.wait(1)
    bo = party.join("Bo")
    party.wait(1)
    cy = party.join("Cy")
    party.wait(1)
    bo.close()
    party.join("Bo")
    ada.do(c.Leave)
    assert (ada.turned_away.why, cy.room.host) == ("left", cy.member)
    assert party.join("Ada").room.host == cy.member


@pytest.mark.parametrize("started", [False, True])
def test_a_host_away_for_five_minutes_loses_the_role_until_they_return(started):
    party, ada, bo = lobby(turn_timer=0)
    if started:
        ada.do(c.Start)
    ada.close()
    party.wait(299)
    assert bo.room.host == ada.member
    party.wait(1)
    assert bo.room.host == bo.member
    party.restart()
    assert party.join("Ada").room.host == ada.member


def test_each_of_two_hosts_who_were_away_gets_the_role_back_the_first_for_good():
    party, ada, bo, cy = lobby(3)
    for host in (ada, bo):
        host.close()
        party.wait(300)
    assert cy.room.host == cy.member
    party.join("Bo")
    assert cy.room.host == bo.member
    party.join("Ada")
    party.join("Bo")
    assert cy.room.host == ada.member


def test_a_host_who_leaves_a_game_keeps_the_seat_but_not_the_role():
    party, ada, bo = table(player(), player())
    ada.do(c.Leave)
    back = party.join("Ada")
    assert (back.you.seat, back.room.host) == (0, bo.member)


def test_someone_removed_cannot_come_back():
    party, ada, bo = lobby()
    ada.do(c.Remove, bo.member)
    assert (bo.turned_away.why, party.names()) == ("removed", ["Ada", "", "", ""])
    assert party.join("Bo", watch=True).turned_away.why == "removed"
    assert bo.refused(c.Say, "Hello?") == "You are not in this room."


def test_in_a_game_spectators_can_be_removed_and_players_cannot():
    party, ada, bo = table(player(), player())
    cy = party.join("Cy", watch=True)
    assert "A player cannot be removed" in ada.refused(c.Remove, bo.member)
    ada.do(c.Remove, cy.member)
    assert cy.turned_away.why == "removed"


def test_a_spectator_sees_the_game_and_can_do_nothing_in_it():
    party, ada, _ = table(player(), player())
    assert party.join("Cy").turned_away.may_watch
    cy = party.join("Cy", watch=True)
    ada.act(a.Roll)
    assert (cy.game, cy.log, cy.you.options) == (ada.game, ada.log[-len(cy.log) :], [])
    assert "watching" in cy.refused(c.Act, cy.game.step, a.Buy(0))
    assert "watching" in cy.refused(c.GiveUp)


def test_there_are_eight_spectators_and_a_bankrupt_is_not_one_of_them():
    party, ada, *_ = table(player(), player(), player())
    ada.do(c.GiveUp)
    assert party.table.players[0].out
    watchers = [party.join(f"Watcher {n}", watch=True) for n in range(8)]
    assert all(watcher.game for watcher in watchers)
    ninth = party.join("Ninth", watch=True).turned_away
    assert (ninth.may_watch, "8 spectators" in ninth.reason) == (False, True)
    ada.close()
    assert party.join("Ada").game
    watchers[0].close()
    assert party.join("Ninth", watch=True).game
    assert party.join("Watcher 0").turned_away


def test_with_spectators_off_a_stranger_is_shown_nothing():
    party, *_ = table(player(), player(), spectators=False)
    for hello in ({}, {"watch": True}, {"knock": True}):
        (refusal,) = party.join("Cy", **hello).messages
        assert (refusal.why, refusal.may_watch, refusal.may_knock) == ("started", False, False)


def test_a_link_moves_a_seat_to_another_device_once():
    party, ada, bo = table(player(), player())
    key = bo.do(c.AskMoveKey).move_key
    assert key.encode() not in party.saved + msgspec.json.encode(ada.messages)
    phone = party.join("Bo's phone", move_key=key)
    assert (phone.you.seat, bo.turned_away.why, party.names()) == (1, "moved", ["Ada", "Bo"])
    assert party.join("Thief", move_key=key).turned_away.why == "moved"
    assert party.join("Bo").you is None
    assert party.join("Bo's phone", move_key=key).you.seat == 1


def test_the_host_gives_an_away_seat_to_a_newcomer_and_its_owner_takes_it_back():
    party, ada, bo = table(player(), player())
    cy = party.join("Cy", watch=True)
    assert "who is away" in ada.refused(c.GiveSeat, 1, cy.member)
    bo.close()
    assert cy.refused(c.GiveSeat, 1, cy.member) == "Only the host can do that."
    assert ada.refused(c.GiveSeat, 1, ada.member) == "Nobody can have two seats."
    ada.do(c.GiveSeat, 1, cy.member)
    assert (cy.you.seat, ada.log[-1]) == (1, "Cy took Bo's seat.")
    party.wait(100)
    bo = party.join("Bo")
    bo.do(c.GiveSeat, 1, bo.member)
    assert (bo.you.seat, cy.you.seat) == (1, None)
    assert ada.log[-1] == "Bo took their seat back from Cy."


def test_a_newcomer_cannot_resign_a_seat_for_its_returning_owner():
    party, ada, bo = table(player(), player(), turn_timer=0)
    cy = party.join("Cy", watch=True)
    bo.close()
    ada.do(c.GiveSeat, 1, cy.member)
    cy.do(c.GiveUp)
    cy.order(reject_from=(0,))
    bo = party.join("Bo")
    bo.do(c.GiveSeat, 1, bo.member)
    assert (bo.room.seats[1].resigning, bo.you.orders.reject_from) == (False, ())


def test_where_nobody_may_watch_a_newcomer_knocks_and_sees_nothing_until_seated():
    party, ada, bo = table(player(), player(), spectators=False)
    bo.close()
    assert party.join("Cy").turned_away.may_knock
    cy = party.join("Cy", knock=True)
    ada.do(c.Say, "Who is that?")
    ada.act(a.Roll)
    assert {type(message) for message in cy.messages} == {Knocking}
    ada.do(c.GiveSeat, 1, cy.member)
    assert (cy.you.seat, cy.room.phase) == (1, "live")


@pytest.mark.parametrize("text", ["<b>{0}</b> &amp;", "مرحبا 👩‍👩‍👧", "名" * 24])
def test_names_and_chat_arrive_as_typed(text):
    _, ada, bo = lobby()
    bo.do(c.Rename, f" {text} ")
    bo.do(c.Say, text)
    assert ada.room.seats[1].name == text
    assert [(line.member, line.name, line.text) for line in ada.chat] == [(bo.member, text, text)]


@pytest.mark.parametrize(
    ("command", "text", "why"),
    [
        (c.Rename, "x" * 25, "at most 24"),
        (c.Say, "x" * 301, "at most 300"),
        (c.Rename, " \u200b ", "blank"),
        (c.Say, "\x1b[2J", "control characters"),
    ],
)
def test_unusable_text_is_refused(command, text, why):
    _, ada, bo = lobby()
    assert why in bo.refused(command, text)
    assert not ada.chat


def test_a_program_is_marked_as_one_and_alone_gets_the_table():
    party, ada = lobby(1, seats=2)
    robot = party.join("Robot", program=True)
    ada.do(c.Start)
    assert [seat.program for seat in party.join("Robot").room.seats] == [False, True]
    assert (ada.you.table, robot.you.table["turns"]) == (None, 1)
    assert party.record().players[1]["program"]


def test_a_program_never_becomes_host():
    party, ada = lobby(1)
    robot = party.join("Robot", program=True)
    assert "must be a person" in ada.refused(c.HandOver, robot.member)
    ada.do(c.Leave)
    party.join("Robot", program=True)
    bo = party.join("Bo")
    assert bo.room.host == bo.member


def test_a_link_opened_where_one_is_already_in_the_room_replaces_a_watcher_but_no_player():
    party, _, bo = table(player(), player())
    key = bo.do(c.AskMoveKey).move_key
    assert party.join("Bo", move_key=key).you.seat == 1
    assert "another seat" in party.join("Ada", move_key=key).turned_away.reason
    watching = party.join("Bo's phone", watch=True)
    phone = party.join("Bo's phone", move_key=key)
    assert (watching.turned_away.why, phone.you.seat, len(phone.room.members)) == ("moved", 1, 2)


def test_a_lobby_holds_sixteen_and_forgets_a_watcher_after_a_minute_away():
    party, _ = lobby(1)
    watchers = [party.join(f"Watcher {n}", watch=True) for n in range(15)]
    watchers[0].close()
    assert party.join("Late", watch=True).turned_away.reason == "This room is full."
    party.wait(60)
    assert party.join("Late", watch=True).you
