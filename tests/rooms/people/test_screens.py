import math

from passgo.engine import actions as a
from passgo.rooms.protocol import commands as c
from passgo.rooms.protocol.messages import Knocking
from tests.engine.kit import player
from tests.rooms.kit import lobby, table


def let_in(party, host, person="tv"):
    tv = party.join(person, screen=True)
    host.do(c.SetScreen, tv.messages[0].screen, True)
    return tv


def test_a_screen_sees_nothing_until_the_host_lets_it_in_and_never_the_chat():
    party, ada, bo = table(player(), player(), spectators=False)
    tv = party.join("tv", screen=True)
    ada.act(a.Roll)
    assert {type(message) for message in tv.messages} == {Knocking}
    assert not party.room.may_read(tv.link)
    (waiting,) = ada.you.screens
    assert (waiting.number, waiting.admitted, bo.you.screens) == (tv.messages[0].screen, False, [])
    assert bo.refused(c.SetScreen, waiting.number, True) == "Only the host can do that."

    ada.do(c.SetScreen, waiting.number, True)
    bo.do(c.Say, "Private")
    ada.act(a.Buy)
    assert (tv.game.step, tv.room.members, tv.chat, bo.room.on_screen) == (2, [], [], True)
    assert "bought" in tv.log[-1]
    assert (party.room.may_read(tv.link), party.room.may_read_chat(tv.link)) == (True, False)
    assert tv.refused(c.Say, "Hello") == "You are not in this room."
    assert len(ada.room.members) == 2


def test_a_room_has_two_screens_and_the_host_can_remove_one():
    party, ada = lobby(1)
    first, _ = let_in(party, ada, "one"), let_in(party, ada, "two")
    third = party.join("three", screen=True)
    assert "2 screens" in ada.refused(c.SetScreen, third.messages[0].screen, True)
    own = party.join("Ada", screen=True)
    assert (own.you.seat, party.state.screens) == (0, ["one", "two"])
    own.close()
    ada.do(c.SetScreen, ada.you.screens[0].number, False)
    assert first.turned_away.why == "removed"
    ada.do(c.SetScreen, third.messages[0].screen, True)
    assert third.room.code == ada.room.code
    assert party.join("one", screen=True).room is None


def test_only_a_few_screens_can_wait():
    party, ada = lobby(1)
    waiting = [party.join(f"tv {number}", screen=True) for number in range(5)]
    assert [tab.turned_away is None for tab in waiting] == [True] * 4 + [False]
    waiting[0].close()
    assert len(ada.you.screens) == 3
    assert "no longer here" in ada.refused(c.SetScreen, waiting[0].messages[0].screen, True)


def test_a_screen_keeps_no_clock_running_is_never_host_and_returns_after_a_restart():
    party, ada, bo = table(player(), player())
    let_in(party, ada)
    party.restart()
    tv = party.join("tv", screen=True)
    party.wait(3600)
    assert (party.actions, party.room.deadline) == ([], math.inf)
    assert (tv.room.host, [seat.away for seat in tv.room.seats]) == (ada.you.member, [True, True])
    assert bo.you.member != tv.you.member == 0


def test_a_lobby_left_to_a_screen_has_no_host_until_someone_comes():
    party, ada = lobby(1, kind="public")
    tv = let_in(party, ada)
    ada.post(c.Leave)
    assert (party.state.members, tv.room.host) == ({}, 0)
    bo = party.join("Bo")
    assert tv.room.host == bo.you.member != 0
    bo.do(c.SetScreen, bo.you.screens[0].number, False)
    assert tv.turned_away.why == "removed"


def test_the_host_s_own_laptop_is_a_screen_at_once_and_holds_its_players_while_it_has_any():
    party, ada, _ = table(player(), player(), player(), shared=[1])
    ada.close()
    tv = party.join("Ada", screen=True)
    tv.act(a.Roll)
    tv.do(c.Pause, True)
    assert not party.room.may_read_chat(tv.link)
    for seat in (1, 0):
        party.join(f"phone {seat}", move_key=tv.do(c.AskMoveKey, by=tv.at(seat).member).move_key)
    assert (tv.you.member, tv.turned_away, tv.room.members) == (0, None, [])
    assert tv.refused(c.Pause, False) == "You are not in this room."


def test_a_guest_whose_device_is_the_screen_plays_on_and_is_not_away():
    party, ada, bo = table(player(), player(), turn=1, spectators=False)
    bo.close()
    tv = party.join("Bo", screen=True)
    tv.act(a.Roll)
    assert (ada.room.seats[1].away, ada.you.screens, ada.room.on_screen) == (False, [], True)


def test_a_guest_s_screen_waits_like_any_other_once_they_have_no_seat():
    party, ada, _ = lobby()
    tv = party.join("Bo", screen=True)
    ada.do(c.Sit, None, tv.you.member)
    assert isinstance(tv.messages[-1], Knocking)
    assert [screen.admitted for screen in ada.you.screens] == [False]


def test_a_host_with_no_seat_whose_laptop_is_the_screen_keeps_no_clock_running():
    party, ada, bo = lobby()
    ada.do(c.Sit, None)
    ada.close()
    tv = party.join("Ada", screen=True)
    tv.do(c.Start)
    bo.close()
    played = len(party.actions)
    party.wait(3600)
    assert len(party.actions) == played


def test_a_spectator_who_becomes_a_screen_gives_up_their_place():
    party, ada, _ = table(player(), player(), turn_timer=0)
    party.join("tv", watch=True).close()
    tv = let_in(party, ada)
    party.wait(61)
    assert (len(ada.room.members), tv.turned_away) == (2, None)


def test_someone_removed_from_the_room_loses_their_screen_too():
    party, ada, bo = lobby()
    bo.do(c.Sit, None)
    tv = let_in(party, ada, "Bo")
    ada.do(c.Remove, bo.you.member)
    assert (tv.turned_away.why, ada.you.screens) == ("removed", [])
    assert party.join("Bo", screen=True).turned_away.why == "removed"


def test_a_screen_is_let_into_the_rematch():
    party, ada, _ = table(player(), player())
    tv = let_in(party, ada)
    ada.do(c.Abandon)
    ada.do(c.Rematch)
    assert (tv.room.rematch, party.rematch.screens) == (party.rematch.code, ["tv"])
