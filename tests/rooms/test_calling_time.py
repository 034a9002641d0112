"""Calling time, by a host or by a round's bell, and the tables that have no host."""

from collections import Counter
from functools import partial

import pytest
from msgspec.structs import replace

from passgo.engine import actions as a
from passgo.engine.events import TurnBegan
from passgo.engine.formats.record import read_record
from passgo.rooms import creation, hostless, recovery, snapshot
from passgo.rooms.game_results import ending_of
from passgo.rooms.hostless import Sitter
from passgo.rooms.protocol import commands as c
from passgo.rooms.spec import RoomSpec
from passgo.rooms.state import Placard, RoomSettings, RoundClock
from passgo.text.phrase import phrase
from tests.engine.kit import player
from tests.rooms import kit
from tests.rooms.kit import NAMES, Party, table

START, ROUND = 1000.0, 1200.0
CLOCK = RoundClock(START + ROUND)
#: From Go to Just Visiting, and on to Free Parking.
QUIET = [(4, 6)] * 12


def event_table(clock=CLOCK, seed=1):
    spec = RoomSpec(
        RoomSettings(stand_in=True), placard=Placard("CODE", "Cup", 1, 3), round_clock=clock
    )
    people = [creation.Creator(name, name) for name in NAMES[:4]]
    return Party(creation.hostless(spec, "BCDFGH", people, kit.resources(seed), START))


def tell(party, clock=CLOCK, **changed):
    sitters = [Sitter(*changed.get(name, (name, name))) for name in NAMES[:4]]
    wanted = hostless.Wanted(party.state.placard, clock, sitters)
    party.deliver(party.room.change(partial(hostless.tell, wanted), party.now))
    assert hostless.is_as_told(party.state, wanted)


def turn(tab):
    tab.act(a.Roll)
    tab.act(a.EndTurn)


def turns_played(party):
    record = party.record()
    game = record.new_game()
    events = [*game.opening, *(event for _, caused in record.play(game) for event in caused)]
    began = [event.seat for event in events if isinstance(event, TurnBegan)]
    return Counter(seat for seat in began[:-1] if not game.table.players[seat].out)


def test_the_game_ends_before_the_next_turn_of_whoever_began_it():
    party, ada, bo, cy = table(player(), player(900), player(2000), turn=1, dice=QUIET)
    turn(bo)
    assert bo.refused(c.CallTime) == "Only the host can do that."
    ada.do(c.CallTime)
    ada.do(c.CallTime)
    assert (bo.room.called, bo.game.last_round_ms) == (True, 300_000)
    turn(cy)
    assert party.state.phase == "live"
    turn(ada)
    assert (party.listing.phase, party.listing.called, party.listing.winner) == ("over", True, None)
    ending = ending_of(party.state, party.room.game)
    assert (ending.ranking, ending.losers, ending.called) == ([2, 0, 1], [], True)
    assert sum("called time" in line for line in bo.log) == 1


def test_the_round_ends_even_if_whoever_began_it_is_out():
    party, ada, bo, cy = table(player(), player(), player(), dice=QUIET)
    ada.do(c.CallTime)
    ada.do(c.GiveUp)
    party.wait(5)
    turn(bo)
    assert party.state.phase == "live"
    turn(cy)
    assert party.state.phase == "over"


def test_the_five_minutes_stand_still_in_a_pause_and_outlive_a_restart():
    party, ada, _ = table(player(), player(), turn_timer=0, dice=QUIET)
    ada.do(c.CallTime)
    party.wait(200)
    ada.do(c.Pause, True)
    party.wait(500)
    party.restart()
    ada = party.join("Ada")
    ada.do(c.Pause, False)
    party.wait(99)
    assert party.state.phase == "live"
    party.wait(2)
    assert (party.state.phase, party.table.winner) == ("over", None)


def test_sitting_on_a_debt_until_time_is_up_saves_nobody():
    players = player(100, at=36, owns="1"), player(0, owns="37=5 39=5"), player(50)
    party, ada, *_ = table(*players, turn_timer=0)
    ada.act(a.Roll)
    ada.do(c.CallTime)
    party.wait(301)
    assert party.state.phase == "over"
    assert ada.game.view.ranking == [1, 2, 0]
    assert party.table.players[0].out


def test_the_last_rent_is_paid_though_nobody_had_time_to_ask_for_it():
    players = player(owns="3"), player()
    party, ada, bo = table(*players, rules={"rent": "ask"}, dice=[(4, 6), (1, 2)])
    ada.do(c.CallTime)
    turn(ada)
    turn(bo)
    assert party.state.phase == "over"
    assert [each.cash for each in party.table.players] == [1504, 1496]


@pytest.mark.parametrize(("cash", "losers"), [(100, [0]), (9000, [])])
def test_calling_time_against_bots_is_no_way_out_of_a_loss(cash, losers):
    party, ada = table(player(cash), player(), bots=[1], dice=QUIET)
    ada.do(c.CallTime)
    turn(ada)
    party.wait(60)
    assert party.state.phase == "over"
    assert ending_of(party.state, party.room.game).losers == losers


def test_a_game_that_is_abandoned_in_its_last_round_was_not_called():
    party, ada, _ = table(player(), player())
    ada.do(c.CallTime)
    ada.do(c.Abandon)
    assert not party.listing.called


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_at_the_bell_all_play_the_same_number_of_turns(seed):
    party = event_table(RoundClock(START + 150), seed)
    screen = party.join("Projector", screen=True)
    assert (screen.game.bell_in_ms, screen.room.placard.table) == (150_000, 3)
    party.wait(149)
    assert not screen.room.called
    party.wait(120)
    assert (party.state.phase, party.table.winner) == ("over", None)
    assert len(set(turns_played(party).values())) == 1
    rebuilt, _ = snapshot.read(recovery.rebuild(party.setup, party.actions))
    assert (rebuilt.phase, rebuilt.called) == ("over", True)


def test_a_table_that_nobody_comes_to_ends_after_the_bell_and_is_nobodys_game():
    party = event_table()
    party.wait(ROUND - 1)
    assert (party.state.step, party.room.unload_at) == (0, float("inf"))
    party.wait(120)
    assert party.state.phase == "over"
    assert not any(seat.came for seat in party.listing.progress.seats)
    ending = ending_of(party.state, party.room.game)
    assert (ending.entrants, ending.latecomers) == ([None] * 4, {})


def test_a_bot_minds_a_seat_until_its_person_comes():
    party = event_table()
    ada = party.join("Ada")
    party.wait(29)
    assert not any(seat.stand_in for seat in ada.room.seats)
    party.wait(2)
    assert [seat.stand_in for seat in ada.room.seats] == [False, True, True, True]
    party.restart()
    ada, bo = party.join("Ada"), party.join("Bo")
    assert [seat.stand_in for seat in ada.room.seats] == [False, False, True, True]
    bo.close()
    seats = party.listing.progress.seats
    assert [(seat.came, seat.away) for seat in seats[:3]] == [(1, 0), (1, 1), (0, 1)]


def test_a_stand_in_that_a_player_chose_stays():
    party = event_table()
    ada = party.join("Ada")
    ada.do(c.StandIn, 0, True)
    ada.close()
    assert party.join("Ada").room.seats[0].stand_in


def test_the_clock_runs_on_while_the_server_is_down():
    party = event_table()
    party.now += 700
    party.restart()
    assert party.join("Ada").game.bell_in_ms == 500_000


def test_pausing_and_adding_time():
    party = event_table()
    ada = party.join("Ada")
    tell(party, replace(CLOCK, paused_at=START))
    party.wait(2000)
    assert (ada.room.paused, ada.room.called, ada.you.may_resume) == (True, False, False)
    assert "no host" in ada.refused(c.Pause, False)
    tell(party, RoundClock(party.now + ROUND))
    assert (ada.room.paused, ada.game.bell_in_ms) == (False, 1_200_000)
    assert not any("added" in line for line in ada.log)
    tell(party, RoundClock(party.now))
    party.wait(1)
    assert ada.room.called
    tell(party, RoundClock(party.now + 600))
    assert (ada.room.called, ada.log[-1]) == (False, "The organiser added 10 minutes.")
    party.wait(599)
    assert party.state.phase == "live"


def test_rents_rise_for_the_last_quarter_in_a_record_that_replays():
    party = event_table(RoundClock(START + 200, rents_rise_for=50))
    party.join("Projector", screen=True)
    party.wait(149)
    assert party.table.rent_percent == 100
    party.wait(200)
    assert party.table.rent_percent > 100
    record = read_record(party.record().to_json())
    game = record.new_game()
    list(record.play(game))
    assert game.table == party.table


def test_nobody_hosts_or_has_hints():
    party = event_table()
    ada, guest = party.join("Ada"), party.join("Guest", watch=True)
    party.wait(400)
    assert (ada.room.host, ada.room.no_hints, ada.room.unrated) == (0, True, "event")
    for command in [(c.Pause, True), (c.AskPause,), (c.Abandon,), (c.CallTime,)]:
        assert "no host" in ada.refused(*command)
    assert "no host" in ada.refused(c.StandIn, 1, False)
    assert "organiser" in ada.refused(c.Rename, "Zed")
    assert "hints" in ada.refused(c.AskHint)
    assert "players" in guest.refused(c.Say, "Buy it")


def test_renaming_and_removing_from_outside():
    party = event_table()
    ada, bo = party.join("Ada"), party.join("Bo")
    tell(party, Ada=("Ada", "Zed"), Bo=("Bo", "Bo", True), Cy=("", ""))
    assert party.names() == ["Zed", "Bo", "Cy", "Di"]
    assert (bo.turned_away.why, ada.room.seats[1].stand_in) == ("removed", True)
    assert party.join("Bo").turned_away.why == "removed"
    tell(party, Bo=("Bo", "Polite", True))
    assert party.names()[1] == "Polite"
    tell(party)
    assert not party.join("Bo").room.seats[1].stand_in


def test_a_seat_goes_to_a_new_device_even_if_that_was_watching():
    party = event_table()
    old, _ = party.join("Ada"), party.join("Phone", watch=True)
    tell(party, Ada=("Phone", "Ada"))
    assert (old.turned_away.why, old.turned_away.may_take_back) == ("moved", False)
    assert party.join("Ada", take_back=True).turned_away.why == "started"
    assert (party.join("Phone").you.seat, party.names()[0]) == (0, "Ada")
    assert ending_of(party.state, party.room.game).entrants[0].person == "Phone"


def test_whoever_gives_up_after_their_last_turn_is_out():
    party = event_table()
    tabs = [party.join(name) for name in NAMES[:4]]
    first, quitter = party.table.turn, tabs[party.table.turn - 1]
    party.wait(5)
    quitter.do(c.GiveUp)
    party.deliver(party.room.change(cut_off, party.now))
    assert (party.state.phase, party.table.players[first - 1].out) == ("over", False)
    seats = party.listing.progress.seats
    assert (seats[first - 1].left, seats[first - 1].assets, seats[first].left) == (1, 0, 0)
    assert ending_of(party.state, party.room.game).ranking[-1] == (first - 1) % 4


def cut_off(context):
    context.match.end_with_no_winner(context.now, phrase("notice.time_up"))
