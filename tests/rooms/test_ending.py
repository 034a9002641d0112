"""Whose a game is, who lost it, whether it is rated, and the score of its rematches."""

import pytest

from passgo.engine.formats.record import read_record
from passgo.rooms import creation, recovery, snapshot
from passgo.rooms.game_results import ending_of
from passgo.rooms.protocol import commands as c
from passgo.rooms.state import BotSpec
from tests.records.kit import FINISHED
from tests.rooms.kit import ADA, Party, lobby, resources


def begun(people=2, **settings):
    party, host, *guests = lobby(people, **{"seats": max(2, people)} | settings)
    host.do(c.Start)
    return party, host, *guests


def ended(party):
    """From what was saved."""
    state, game = snapshot.read(party.saved)
    assert state.phase == "over"
    return ending_of(state, game)


def persons(ending):
    return [entrant and entrant.person for entrant in ending.entrants]


def resign(party, tab):
    tab.do(c.GiveUp)
    while not party.table.players[tab.you.seat].out:
        party.wait(30)


def test_resigning_is_a_loss_and_the_places_follow_the_exits():
    party, ada, _, cy = begun(3)
    resign(party, cy)
    resign(party, ada)
    ending = ended(party)
    assert (ending.ranking, ending.winner, ending.losers) == ([1, 0, 2], 1, [0, 2])
    assert (persons(ending), ending.unrated) == (["Ada", "Bo", "Cy"], None)


def test_abandoning_is_the_hosts_loss_and_spares_nobody_who_was_out():
    party, ada, _, cy = begun(3)
    resign(party, cy)
    party.table.players[0].cash = 9000
    ada.do(c.Abandon)
    ending = ended(party)
    assert (ending.ranking, ending.winner, ending.losers) == ([1, 0, 2], None, [0, 2])


def test_a_hint_is_saved_before_it_is_given_and_outlives_a_rebuild():
    party, ada = begun(1, turn_timer=0)
    while 0 not in ada.game.view.waiting.seats:
        party.wait(1)
    assert ada.room.unrated is None
    ada.do(c.AskHint)
    rebuilt = recovery.rebuild(party.setup, party.actions)
    assert [snapshot.read(each)[0].no_gain for each in (party.saved, rebuilt)] == ["hint", "hint"]
    version = party.version
    ada.do(c.AskHint)
    assert (ada.room.unrated, party.version) == ("hint", version)


def test_a_refused_hint_costs_nothing():
    _, ada, _ = begun()
    ada.refused(c.AskHint)
    assert ada.room.unrated is None


def test_coming_to_share_a_device_forfeits_a_gain_but_not_a_loss():
    party, ada = lobby(1, seats=2)
    ada.do(c.AddPlayer, "Kid")
    phone = party.join("Phone", move_key=ada.do(c.AskMoveKey, by=2).move_key)
    ada.do(c.Start)
    assert ada.room.unrated is None
    phone.do(c.MoveBack, 2)
    assert (ada.room.unrated, party.state.unrated) == ("shared", None)


def test_a_program_leaves_the_game_unrated_only_if_it_began_it():
    party, ada = lobby(1, seats=2)
    party.join("Script", program=True)
    ada.do(c.Start)
    ada.do(c.Abandon)
    assert (persons(ended(party)), ended(party).unrated) == (["Ada", None], "program")

    party, _, _ = begun()
    resign(party, party.join("Bo", program=True))
    assert (persons(ended(party)), ended(party).unrated) == (["Ada", "Bo"], None)


@pytest.mark.parametrize("how", ["moves", "is replaced"])
def test_a_seats_result_stays_with_whoever_began_in_it(how):
    party, ada, bo = begun()
    if how == "moves":
        other = party.join("Other", move_key=bo.do(c.AskMoveKey).move_key)
    else:
        bo.close()
        other = party.join("Other", watch=True)
        ada.do(c.GiveSeat, 1, other.member)
    resign(party, other)
    ending = ended(party)
    assert (persons(ending), ending.latecomers) == (["Ada", "Bo"], {"Other": 1})
    assert ending.unrated is None


def test_nothing_that_comes_from_a_record_is_rated():
    record = read_record(FINISHED.read_bytes())
    for room, uploaded in (
        (creation.for_replay(record, ADA, resources(), 0), True),
        (creation.from_record(record, 0, ADA, resources(), 0), True),
        (creation.from_turn(record, 1, 0, ADA, resources(), 0), False),
    ):
        seen = Party(room).join("Ada").room
        assert (seen.unrated, seen.uploaded) == ("record", uploaded)


def rematch(party, host, names):
    host.do(c.Rematch)
    again = Party(creation.from_state(party.rematch, resources(), party.now))
    return again, *map(again.join, names)


def test_rematches_keep_a_score_that_follows_people_from_seat_to_seat():
    party, ada, bo = begun()
    resign(party, ada)
    assert ada.room.series is None

    party, ada, bo = rematch(party, ada, ["Ada", "Bo"])
    bo.do(c.Leave)
    ada.do(c.Sit, 1)
    bo = party.join("Bo")
    bo.do(c.Rename, "Bob")
    assert (ada.room.series.games, ada.room.series.wins) == (1, [1, 0])
    ada.do(c.Start)
    resign(party, ada)
    assert (ada.room.series.games, ada.room.series.wins) == (2, [2, 0])

    party, ada, bo = rematch(party, ada, ["Ada", "Bo"])
    ada.do(c.Start)
    ada.do(c.Abandon)
    assert (ada.room.series.games, ada.room.series.wins) == (3, [2, 0])
    assert party.join("Stranger").room.series is None


def test_a_bot_keeps_its_score_too():
    party, ada = lobby(1, seats=2)
    ada.do(c.SetBot, 1, BotSpec())
    for _ in range(2):
        ada.do(c.Start)
        resign(party, ada)
        party, ada = rematch(party, ada, ["Ada"])
    assert (ada.room.series.games, ada.room.series.wins) == (2, [0, 2])
