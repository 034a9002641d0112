"""The turn timer, the auction timer, and what does and does not restart them."""

import pytest

from passgo.engine import actions as a
from passgo.engine.actions import Goods
from passgo.rooms.protocol import commands as c
from passgo.rooms.state import BotSpec
from tests.engine.kit import player
from tests.rooms.kit import clock, lobby, table, timeouts

OPEN = {"bidding": "open"}
TO_FREE_PARKING = {"at": 17}


def times_out_after(party, seconds):
    """The seats that time out at that moment, and not before."""
    before = len(timeouts(party))
    party.wait(seconds - 0.01)
    assert len(timeouts(party)) == before
    party.wait(0.02)
    return timeouts(party)[before:]


def auction(count=3, **settings):
    """Ada has declined Baltic Avenue, and the table has shown it."""
    party, ada, *others = table(*[player()] * count, **settings)
    ada.act(a.Roll)
    party.watch()
    ada.act(a.Decline)
    party.watch()
    return party, ada, *others


def test_the_clock_plays_the_timeout_and_the_log_says_so():
    party, _, bo = table(player(), player())
    assert times_out_after(party, 60) == [0]
    assert "{0} ran out of time." in bo.log
    assert party.waiting() == ("buy", 0)


def roll_takes(speed):
    """The seconds for which the table shows a first roll."""
    _, ada, _ = table(player(), player(), speed=speed)
    ada.act(a.Roll)
    return sum(beat.ms for beat in ada.beats) / 1000


def test_a_fast_room_shows_a_roll_in_less_time():
    assert 0 < roll_takes("fast") < roll_takes("normal")


@pytest.mark.parametrize("speed", ["normal", "fast"])
def test_a_decision_has_its_full_time_from_the_end_of_the_animation(speed):
    shown = roll_takes(speed)
    party, ada, _ = table(player(), player(), speed=speed)
    party.wait(50)
    ada.act(a.Roll)
    assert clock(ada, 0) == pytest.approx(60 + shown)
    assert times_out_after(party, 60 + shown) == [0]


def test_a_move_that_the_room_makes_at_once_adds_its_animation_to_the_wait():
    party, ada, bo = auction(2)
    bo.order(leave_auction=True)
    seen = len(ada.beats)
    ada.act(a.Bid, 5)
    bid, _, won = ada.beats[seen:]
    assert bid.ms > 20 < won.ms
    assert times_out_after(party, 60 + (bid.ms + won.ms) / 1000) == [0]


def test_a_roll_after_doubles_is_a_new_decision():
    party, ada, _ = table(player(at=18), player(), dice=[(1, 1)])
    party.wait(50)
    ada.act(a.Roll)
    party.watch()
    assert party.waiting() == ("roll", 0)
    assert times_out_after(party, 60) == [0]


def test_off_means_no_clock():
    party, ada, _ = table(player(), player(), turn_timer=0)
    party.wait(100_000)
    assert (ada.game.clocks, party.actions) == ([], [])


def test_building_mortgaging_reconnecting_and_chat_do_not_restart_it():
    party, ada, _ = table(player(owns="1 3 5"), player())
    party.wait(20)
    ada.act(a.Build, 1)
    ada.act(a.Mortgage, 5)
    ada.do(c.Say, "Thinking")
    ada.close()
    party.wait(20)
    assert clock(party.join("Ada"), 0) == 20
    assert times_out_after(party, 20) == [0]


def test_in_debt_each_sale_or_mortgage_restarts_it():
    party, ada, _ = table(player(0, at=36, owns="1=1 3=1 5 15"), player(owns="37=2 39=2"))
    ada.act(a.Roll)
    for move in ((a.Mortgage, 5), (a.Sell, 1)):
        party.wait(50)
        ada.act(*move)
    assert party.waiting() == ("debt", 0)
    assert times_out_after(party, 60) == [0]


def test_a_late_timer_does_nothing_to_the_next_decision():
    party, ada, _ = table(player(**TO_FREE_PARKING), player())
    ada.act(a.Roll)
    party.now = party.room.deadline + 5
    party.deliver(party.room.receive(ada.link, c.Act("late", 1, a.EndTurn(0)), party.now))
    party.deliver(party.room.tick(party.now))
    assert (timeouts(party), clock(ada, 1)) == ([], 60)


def test_a_very_late_timer_plays_one_timeout():
    party, *_ = table(player(), player())
    party.deliver(party.room.tick(party.now + 1000))
    assert timeouts(party) == [0]


def test_the_turn_reaches_a_player_who_has_left_and_the_clock_plays_it():
    party, ada, bo = table(player(**TO_FREE_PARKING), player())
    bo.do(c.Leave)
    ada.act(a.Roll)
    party.watch()
    ada.act(a.EndTurn)
    assert [seat.away for seat in ada.room.seats] == [False, True]
    assert times_out_after(party, 60) == [1]
    assert (party.join("Bo").you.seat, party.table.players[1].out) == (1, False)


def test_an_offer_stops_the_clock_beneath_it_and_has_its_own():
    party, ada, bo = table(player(owns="5"), player())
    party.wait(45)
    ada.act(a.Offer, 1, Goods(deeds=(5,)), Goods(300))
    assert (clock(bo, 0), clock(bo, 1)) == (None, 60)
    party.wait(40)
    bo.act(a.Counter, Goods(200), Goods(deeds=(5,)))
    assert clock(bo, 0) == 60
    party.wait(40)
    ada.act(a.Reject)
    party.watch()
    assert times_out_after(party, 15) == [0]


@pytest.mark.parametrize(
    ("turn_timer", "auction_timer", "seconds"),
    [(60, 10, 10), (60, 20, 20), (0, 30, 30), (90, 0, 90)],
)
def test_bids_use_the_auction_timer_or_else_the_turn_timer(turn_timer, auction_timer, seconds):
    party, *_ = auction(turn_timer=turn_timer, auction_timer=auction_timer)
    assert times_out_after(party, seconds) == [0]
    assert party.waiting() == ("bid", 1)


def test_open_bidding_has_one_deadline_which_a_bid_restarts_and_a_pass_does_not():
    party, ada, bo, *_ = auction(4, rules=OPEN, auction_timer=20)
    party.wait(15)
    ada.act(a.Bid, 10)
    party.watch()
    party.wait(15)
    bo.act(a.Pass)
    assert times_out_after(party, 5) == [2, 3]
    assert party.table.owner[3] == 0


@pytest.mark.parametrize("rules", [{}, OPEN])
def test_the_room_passes_for_a_bidder_who_could_not_raise_the_least_bid(rules):
    party, ada, *_ = table(player(), player(99), player(5, owns="5"), rules=rules)
    ada.act(a.Roll)
    ada.act(a.Decline)
    ada.act(a.Bid, 100)
    assert (party.actions[-1], party.waiting()) == (a.Pass(1), ("bid", 2))


def test_an_away_player_has_ten_seconds_for_a_bid():
    party, ada, bo, _ = auction()
    bo.close()
    party.wait(30)
    ada.act(a.Pass)
    assert times_out_after(party, 10) == [1]


@pytest.mark.parametrize("timers", [{"turn_timer": 60}, {"turn_timer": 0, "auction_timer": 30}])
def test_an_away_player_has_ten_seconds_for_an_offer_while_any_clock_is_on(timers):
    party, ada, bo = table(player(), player(owns="5"), **timers)
    ada.act(a.Offer, 1, Goods(300), Goods(deeds=(5,)))
    party.wait(20)
    bo.close()
    assert times_out_after(party, 10) == [1]


def test_with_no_clock_an_away_player_is_waited_for():
    party, ada, bo = table(player(), player(owns="5"), turn_timer=0)
    bo.close()
    ada.act(a.Offer, 1, Goods(300), Goods(deeds=(5,)))
    party.wait(500)
    assert party.waiting() == ("trade", 1)


def test_a_bidder_who_comes_back_in_time_has_the_whole_timer_again():
    party, ada, *_ = auction()
    ada.close()
    party.wait(9)
    assert clock(party.join("Ada"), 0) == 51


def test_after_a_restart_the_open_decision_has_its_full_time_even_for_those_not_yet_back():
    party, *_ = auction()
    party.wait(59)
    party.restart()
    assert clock(party.join("Bo"), 0) == 60
    assert times_out_after(party, 60) == [0]


def test_a_pause_stops_clocks_bots_and_moves():
    party, ada = table(player(**TO_FREE_PARKING), player(), bots=[1])
    party.wait(20)
    ada.do(c.Pause, True)
    party.wait(500)
    assert (ada.cannot(a.Roll), clock(party.join("Ada"), 0)) == ("The game is paused.", 40)
    ada.do(c.Pause, False)
    assert times_out_after(party, 40) == [0]
    ada.act(a.EndTurn)
    ada.do(c.Pause, True)
    party.wait(500)
    assert party.waiting() == ("roll", 1)


def test_a_pause_outlasts_a_restart():
    party, ada, _ = table(player(), player())
    ada.do(c.Pause, True)
    party.restart()
    ada = party.join("Ada")
    party.wait(200)
    ada.do(c.Pause, False)
    assert times_out_after(party, 60) == [0]


def test_the_host_changes_the_timers_and_speed_of_a_live_game():
    party, ada, bo = table(player(), player())
    party.wait(50)
    ada.do(c.Configure, room={"turn_timer": 30, "speed": "fast"})
    assert bo.log[-1] == "The host changed the timers: turn 30 s, auction off."
    assert times_out_after(party, 30) == [0]
    assert sum(beat.ms for beat in bo.messages[-1].beats) / 1000 == roll_takes("fast")


def test_a_bots_speed_changes_its_pauses_and_not_its_moves():
    moves = {}
    for speed in ("fast", "normal", "slow"):
        party, ada = lobby(1, seats=2)
        ada.do(c.Sit, None)
        for seat in (0, 1):
            ada.do(c.SetBot, seat, BotSpec(speed=speed))
        ada.do(c.Start)
        party.wait(120)
        moves[speed] = party.actions
    assert len(moves["fast"]) > len(moves["normal"]) > len(moves["slow"]) > 10
    assert moves["fast"][: len(moves["slow"])] == moves["slow"]
