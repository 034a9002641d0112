import math

import pytest

from passgo.engine import actions as a
from passgo.engine.events import TurnBegan
from passgo.rooms import notices
from passgo.rooms.effects import Notify
from passgo.rooms.protocol import commands as c
from passgo.rooms.protocol.days import DayOrders, Look, SetDayOrders, TakeHoliday
from tests.engine.kit import player
from tests.rooms import kit
from tests.rooms.days.kit import DAY, HOUR, TENS, give_orders, leave, over_days, rolls, told

RICH = player(9000)


@pytest.mark.parametrize("turns", [2, 4, 8])
def test_each_look_buys_some_turns_with_nobody_connected(turns):
    party, ada, bo = over_days(RICH, RICH, look_turns=turns)
    leave(ada, bo)
    assert (rolls(party, 0), rolls(party, 1), party.waiting()) == (turns, turns, ("roll", 0))
    leave(party.join("Ada"))
    assert (rolls(party, 0), rolls(party, 1), party.waiting()) == (turns + 1, turns, ("roll", 1))
    leave(party.join("Bo"))
    assert (rolls(party, 0), rolls(party, 1)) == (2 * turns, 2 * turns)


def test_doubles_are_part_of_one_turn():
    party, ada, bo = over_days(RICH, RICH, look_turns=2, dice=[(5, 5), *[(4, 6)] * 9])
    leave(ada, bo)
    assert (rolls(party, 0), party.table.turns) == (3, 5)


def test_someone_who_is_there_plays_by_hand_and_a_reload_costs_no_move():
    party, ada, bo = over_days(RICH, RICH)
    leave(bo, seconds=200)
    leave(ada, seconds=10)
    ada = party.join("Ada")
    party.wait(290)
    assert party.actions == []
    ada.act(a.Roll)
    ada.act(a.EndTurn)
    party.wait(60)
    assert (rolls(party, 1), party.waiting()) == (1, ("roll", 0))


def test_a_window_that_is_left_open_is_one_look():
    party, ada, bo = over_days(RICH, RICH)
    leave(bo)
    assert (rolls(party, 0), ada.you.days.idle, told(party)) == (4, True, [("Ada", "move")])
    ada.order(keep_turn=1)
    party.wait(HOUR)
    assert rolls(party, 0) == 4
    ada.do(Look, True)
    assert (ada.you.days.idle, ada.you.days.since_turn) == (False, 1)


def test_a_player_is_told_the_last_turn_of_their_earlier_look():
    party, ada, bo = over_days(RICH, RICH)
    assert ada.you.days.since_turn == 0
    ada.act(a.Roll)
    ada.act(a.EndTurn)
    leave(ada, bo)
    assert party.join("Ada").you.days.since_turn == 2


def test_a_player_is_told_of_moves_in_the_very_turn_that_they_last_saw():
    party, ada, bo = over_days(RICH, RICH)
    for rolls_meanwhile in (False, True, False):
        leave(bo, seconds=30)
        if rolls_meanwhile:
            ada.act(a.Roll)
        bo = party.join("Bo")
        assert (bo.you.days.since_turn, bo.you.days.moved_on) == (1, rolls_meanwhile)


def test_a_player_is_told_how_much_of_their_last_turn_they_saw():
    party, ada, bo = over_days(RICH, RICH)
    for tab in (ada, bo):
        tab.act(a.Roll)
        if tab is ada:
            tab.act(a.EndTurn)
    events = [type(beat.event) for beat in ada.beats if beat.event]
    seen = events[::-1].index(TurnBegan)
    leave(ada, seconds=30)
    bo.act(a.EndTurn)
    back = party.join("Ada").you.days
    assert (back.since_turn, back.since_events) == (2, seen)
    assert seen > 0


@pytest.mark.parametrize("days", [1, 2, 3])
def test_after_a_reminder_a_stand_in_decides_and_buys_more_turns(days):
    party, ada, bo = over_days(RICH, RICH, answer_days=days, dice=[(2, 3), *[(4, 6)] * 20])
    give_orders(ada, pay_for_deeds={5: "ask"})
    leave(ada, bo)
    assert (party.waiting(), told(party)) == (("buy", 0), [("Ada", "move")])
    party.wait(days * DAY - 2 * HOUR)
    assert (party.waiting(), told(party)[1:]) == (("buy", 0), [("Ada", "reminder")])
    party.wait(2 * HOUR)
    assert (party.table.owner[5], rolls(party, 0), party.waiting()) == (0, 5, ("roll", 1))
    assert kit.timeouts(party) == []


def test_neither_a_restart_nor_a_glance_gives_fresh_time():
    party, ada, bo = over_days(RICH, RICH, answer_days=1, dice=[(2, 3)])
    give_orders(ada, pay="ask")
    leave(ada, bo)
    for _ in range(4):
        party.restart()
        leave(party.join("Ada"), seconds=5 * HOUR)
    assert party.waiting() == ("buy", 0)
    assert party.join("Bo").game.days.awaited[0].left_ms == pytest.approx(3 * HOUR * 1000, rel=0.01)
    assert [kind for _, kind in told(party)] == ["move", "reminder"]


def test_no_jump_of_the_clock_plays_out_a_game():
    party, ada, bo = over_days(RICH, RICH)
    leave(ada, bo)
    party.now += 365 * DAY
    party.restart()
    party.wait(HOUR)
    assert (rolls(party, 0), rolls(party, 1)) == (5, 4)
    assert "reminder" not in [kind for _, kind in told(party)]


def test_a_game_that_everyone_has_left_comes_to_rest():
    party, ada, bo = over_days(RICH, RICH)
    leave(ada, bo, seconds=300 * DAY)
    assert (party.room.deadline, party.room.wake_in) == (math.inf, None)
    assert rolls(party, 0) == 12
    assert party.join("Bo").you.may_replace == [0]


@pytest.mark.parametrize("awaited_returns", [True, False])
def test_whoever_comes_back_to_a_game_at_rest_starts_the_time_to_answer_afresh(awaited_returns):
    party, ada, bo = over_days(RICH, RICH, answer_days=1)
    leave(ada, bo, seconds=30 * DAY)
    played, calls, awaited = len(party.actions), len(told(party)), party.room.game.table.turn
    back = party.join(kit.NAMES[awaited if awaited_returns else 1 - awaited])
    party.wait(60)
    (wait,) = back.game.days.awaited
    assert (len(party.actions), wait.seat) == (played, awaited)
    assert wait.left_ms > 1000 * (DAY - 60)
    assert told(party)[calls:] == ([] if awaited_returns else [(kit.NAMES[awaited], "move")])


def test_a_pause_stops_the_time_to_answer():
    party, ada, bo = over_days(RICH, RICH, turn=1, dice=[(2, 3)])
    give_orders(bo, pay="ask")
    leave(bo, seconds=DAY / 2)
    ada.do(c.Pause, True)
    leave(ada, seconds=9 * DAY)
    party.restart()
    ada = party.join("Ada")
    assert ada.game.days.awaited == []
    ada.do(c.Pause, False)
    assert party.waiting() == ("buy", 1)
    assert ada.game.days.awaited[0].left_ms == pytest.approx(1.5 * DAY * 1000, rel=0.01)
    party.wait(60)
    assert told(party) == [("Bo", "move")]


def reload(tab):
    leave(tab, seconds=15)
    return tab.party.join("Ada")


def insist(tab):
    tab.do(Look, True)
    return tab


def watch(tab):
    tab.do(Look, False)
    return tab


def slip(tab):
    tab.do(TakeHoliday, 1)
    tab.party.wait(59)
    tab.do(TakeHoliday, 0)
    return tab


@pytest.mark.parametrize("stall", [reload, insist, slip])
def test_the_time_to_answer_holds_for_someone_who_is_there(stall):
    party, ada, bo = over_days(RICH, RICH, answer_days=1)
    leave(bo, seconds=0)
    began = party.now
    while not party.actions and party.now < began + 2 * DAY:
        ada = stall(ada)
        party.wait(280)
    assert DAY < party.now - began < DAY + 1200
    assert party.actions[0] == a.Roll(0)


def test_watching_again_and_again_gives_no_more_time():
    party, ada, bo = over_days(RICH, RICH, answer_days=1, dice=[(2, 3), *TENS])
    give_orders(ada, pay="ask")
    leave(bo, seconds=0)
    began = party.now
    while len(party.actions) < 2 and party.now < began + 2 * DAY:
        watch(ada)
        party.wait(280)
    assert DAY < party.now - began < DAY + 1200


@pytest.mark.parametrize("closes", [True, False])
def test_someone_who_watches_their_orders_play_is_told_only_once_they_have_gone(closes):
    party, ada, bo = over_days(RICH, RICH, look_turns=2)
    leave(bo, seconds=0)
    watch(ada)
    party.wait(200)
    assert ([each.seat for each in ada.game.days.awaited], told(party)) == ([0], [])
    if closes:
        ada.close()
    party.wait(30 if closes else 110)
    assert told(party) == [("Ada", "move")]


def test_someone_who_watches_their_orders_play_is_not_told_of_the_end():
    party, ada, bo = over_days(RICH, RICH)
    watch(ada)
    bo.do(c.GiveUp)
    party.wait(HOUR)
    assert (party.table.winner, told(party)) == (0, [])


def test_someone_who_comes_at_the_last_minute_has_a_moment_to_think():
    party, ada, bo = over_days(RICH, RICH, answer_days=1, dice=[(2, 3)])
    give_orders(ada, pay="ask")
    leave(ada, bo, seconds=DAY)
    ada = party.join("Ada")
    party.wait(200)
    ada.act(a.Decline)


def test_someone_who_lingers_and_then_goes_is_told_and_gets_no_fresh_time():
    party, ada, _ = over_days(RICH, RICH, answer_days=1, dice=[(2, 3)])
    give_orders(ada, pay="ask")
    ada.act(a.Roll)
    for _ in range(15):
        party.wait(240)
        insist(ada)
    leave(ada)
    assert told(party) == [("Ada", "move")]
    assert party.join("Bo").game.days.awaited[0].left_ms < 22.2 * HOUR * 1000


def test_a_holiday_stops_the_time_to_answer_and_has_an_allowance():
    party, ada, bo = over_days(RICH, RICH, answer_days=1)
    ada.do(TakeHoliday, 5)
    assert "already" in ada.refused(TakeHoliday, 1)
    leave(ada, bo, seconds=2.5 * DAY)
    assert (rolls(party, 0), [kind for _, kind in told(party)]) == (4, ["move"])
    ada = party.join("Ada")
    ada.do(TakeHoliday, 0)
    assert ada.you.days.holiday_days == 4
    assert ada.game.days.awaited[0].left_ms == pytest.approx(DAY * 1000, rel=0.01)
    assert "4 days" in ada.refused(TakeHoliday, 5)


def test_the_host_stays_host_between_visits():
    party, ada, bo = over_days(RICH, RICH)
    leave(ada)
    assert party.state.host != bo.member


@pytest.mark.parametrize("public", [False, True])
def test_a_guest_who_stays_in_the_lobby_takes_over_only_among_strangers(public):
    party, ada, bo = kit.lobby(pace="days", public=public)
    leave(ada)
    assert (party.state.host == bo.member) == public


@pytest.mark.parametrize(
    ("pace", "host_left", "calls"), [("days", True, 1), ("days", False, 0), ("live", True, 0)]
)
def test_a_host_who_is_away_is_called_once_when_the_seats_are_full(pace, host_left, calls):
    party, ada = kit.lobby(1, pace=pace, seats=3)
    if host_left:
        ada.close()
    party.join("Bo")
    assert told(party) == []
    for _ in range(2):
        party.join("Cy").do(c.Sit, None)
        party.join("Cy").do(c.Sit, 2)
    assert told(party) == [("Ada", "move")] * calls
    party.join("Ada")
    assert party.state.members[party.state.host].unread == {}


def test_a_player_in_another_browser_is_told_how_to_reach_their_seat():
    party, _, _ = over_days(RICH, RICH)
    assert "seat link" in party.join("Cy").turned_away.reason


def test_the_room_sleeps_as_soon_as_it_waits_and_says_when_to_wake_it():
    party, ada, bo = over_days(RICH, RICH, answer_days=3)
    leave(ada, bo, seconds=25)
    assert party.room.unload_at == math.inf
    assert party.room.wake_in < 10
    party.wait(HOUR)
    assert party.room.unload_at < party.now
    assert party.room.wake_in == 2 * DAY


def test_a_notice_stands_until_its_person_looks():
    party, ada, bo = over_days(RICH, RICH)
    leave(ada, bo)
    (notice,) = (each for each in party.effects if isinstance(each, Notify))
    party.join("Bo")
    assert notices.stands(party.state, notice)
    party.join("Ada")
    assert not notices.stands(party.state, notice)


def test_those_who_are_away_are_told_of_the_end():
    party, ada, bo = over_days(RICH, RICH)
    bo.close()
    ada.do(c.GiveUp)
    party.wait(60)
    assert told(party) == [("Bo", "end")]
    party.restart()
    leave(party.join("Ada"))
    assert len(told(party)) == 1


def test_a_live_game_calls_someone_once_until_they_look():
    party, ada, bo = kit.table(RICH, RICH, dice=[(4, 6)] * 9, turn_timer=30)
    leave(ada, seconds=4)
    assert told(party) == []
    party.wait(400)
    assert (kit.timeouts(party).count(0) > 2, told(party)) == (True, [("Ada", "move")])
    leave(party.join("Ada"), seconds=200)
    assert told(party) == [("Ada", "move")] * 2
    assert bo.you.days is None


def test_the_stand_in_makes_one_decision_and_a_later_debt_is_asked_about():
    dice = [*[(4, 6)] * 4, (1, 2)]
    party, ada, bo = over_days(player(10), player(owns="23"), look_turns=2, dice=dice)
    leave(ada, bo, seconds=2 * DAY + HOUR)
    assert (party.waiting(), party.table.players[0].out) == (("debt", 0), False)
    assert [kind for _, kind in told(party)] == ["move", "reminder", "move"]


def test_the_deals_of_others_give_no_fresh_time_and_no_second_notice():
    party, ada, bo, cy = over_days(
        RICH, player(owns="1"), RICH, rules={"anytime": True}, look_turns=2, answer_days=1
    )
    leave(ada, bo, cy, seconds=12 * HOUR)
    bo, cy = party.join("Bo"), party.join("Cy")
    bo.act(a.Offer, 2, a.Goods(deeds=(1,)), a.Goods(50))
    party.wait(60)
    cy.act(a.Accept)
    party.wait(60)
    assert (party.waiting(), told(party)) == (("roll", 0), [("Ada", "move")])
    assert bo.game.days.awaited[0].left_ms < 13 * HOUR * 1000


def test_a_window_that_reconnects_with_nobody_at_it_is_no_look():
    party, ada, bo = over_days(RICH, RICH)
    leave(ada, bo)
    (notice,) = (each for each in party.effects if isinstance(each, Notify))
    unseen = party.join("Ada", idle=True)
    party.wait(HOUR)
    assert (rolls(party, 0), unseen.you.days.idle) == (4, True)
    assert notices.stands(party.state, notice)
    party.join("Ada")
    assert party.join("Ada", idle=True).you.days.idle is False


def test_a_hidden_window_of_a_live_game_is_there_as_any_other():
    party, ada, _ = kit.table(RICH, RICH)
    leave(ada, seconds=10)
    party.join("Ada", idle=True)
    assert not notices.stands(party.state, party.effects[-1])


def test_a_reload_is_the_same_look_and_any_later_visit_is_another():
    party, ada, bo = over_days(RICH, RICH)
    leave(ada, bo)
    seen = []
    for away in (5, HOUR, HOUR, 0):
        bo = party.join("Bo")
        seen.append((bo.you.days.look, bo.you.days.since_turn))
        leave(bo, seconds=away)
    assert seen == [(2, 1), (2, 1), (3, 9), (4, 9)]


def test_a_room_that_is_woken_does_not_wait_for_those_who_left_long_ago():
    party, ada, bo = over_days(RICH, RICH, answer_days=1)
    leave(ada, bo)
    party.now += DAY
    party.restart()
    party.wait(2)
    assert rolls(party, 0) == 5


def test_a_window_left_open_for_two_players_keeps_the_notice_of_either():
    party, ada = over_days(RICH, RICH, shared=[1], turn=1, dice=[(2, 3)])
    ada.do(SetDayOrders, DayOrders(pay="ask"), by=ada.at(1).member)
    party.wait(HOUR)
    assert (party.waiting(), notices.stands(party.state, party.effects[-1])) == (("buy", 1), True)


def test_a_holiday_that_was_a_slip_costs_nothing():
    party, ada, _ = over_days(RICH, RICH)
    ada.do(TakeHoliday, 7)
    party.wait(10)
    ada.do(TakeHoliday, 0)
    assert ada.you.days.holiday_days == 7


def test_a_seat_is_not_given_away_between_two_visits():
    party, ada, bo = over_days(RICH, RICH, answer_days=1, dice=[(4, 6)] * 99)
    leave(bo, seconds=0)
    assert "two missed" in ada.refused(c.GiveSeat, 1, party.join("Di", watch=True).member)
    leave(ada, seconds=5 * DAY)
    party.join("Ada").do(c.GiveSeat, 1, party.join("Di", watch=True).member)
    assert party.state.members[bo.member].unread == {}


def test_the_answer_that_was_waited_for_may_end_the_game():
    party, ada, bo = over_days(player(10), player(), dice=[(1, 3)])
    leave(ada, bo)
    party.join("Ada").act(a.Bankrupt)
    assert (party.table.winner, told(party)) == (1, [("Ada", "move"), ("Bo", "end")])
