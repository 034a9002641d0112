"""Whoever held a seat can have it back."""

import pytest

from passgo.rooms.protocol import commands as c
from tests.rooms.kit import lobby


def move(party, tab, name, **by):
    key = tab.do(c.AskMoveKey, **by).move_key
    return party.join(name, move_key=key), key


@pytest.mark.parametrize("started", [False, True])
def test_a_seat_that_went_to_a_browser_since_closed_comes_back(started):
    party, ada, bo = lobby()
    if started:
        ada.do(c.Start)
    chat_app, key = move(party, bo, "Chat app")
    chat_app.close()
    party.restart()
    assert "take the seat back" in party.join("Real browser", move_key=key).turned_away.reason
    for told in (bo, party.join("Bo"), party.join("Bo", move_key=key)):
        assert told.turned_away.may_take_back
    assert "Bo" in party.state.persons()
    assert party.join("Bo", take_back=True).you.seat == 1
    assert party.join("Bo", take_back=True).you.seat == 1


def test_the_earlier_holder_has_the_last_word():
    party, ada, bo = lobby()
    ada.do(c.Start)
    thief, _ = move(party, bo, "Thief")
    accomplice, _ = move(party, thief, "Accomplice")
    bo = party.join("Bo", take_back=True)
    assert (bo.you.seat, accomplice.turned_away.may_take_back) == (1, False)
    for name in ("Thief", "Accomplice", "Stranger"):
        assert party.join(name, take_back=True).turned_away.why == "started"


def test_the_old_device_may_come_in_as_someone_else():
    party, _, bo = lobby()
    move(party, bo, "Phone")
    assert party.join("Bo", take_back=False).you.seat == 2
    assert party.join("Bo").you.seat == 2


def test_a_shared_device_that_has_lost_all_its_players_gets_them_all_back():
    party, ada, _ = lobby()
    ada.do(c.AddPlayer, "Kid")
    ada.do(c.Start)
    move(party, ada, "Phone", by=3)
    move(party, ada, "Tablet")
    back = party.join("Ada", take_back=True)
    assert [you.seat for you in (back.you, *back.others)] == [0, 2]
