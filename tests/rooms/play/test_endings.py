"""Resigning, abandoning, rematches, sleep and snapshots."""

import json
import math

import pytest

from passgo.engine import actions as a
from passgo.rooms import creation, snapshot
from passgo.rooms.protocol import commands as c
from passgo.rooms.state import BotSpec, Exit
from tests.engine.kit import player
from tests.rooms.kit import Party, clock, lobby, table, timeouts


def test_resigning_on_ones_own_turn_takes_effect_at_once():
    _, ada, bo = table(player(), player())
    ada.do(c.GiveUp)
    assert (bo.room.phase, bo.game.view.winner, bo.game.view.ranking) == ("over", 1, [1, 0])
    assert bo.cannot(a.Roll) == "The game is over."


def test_the_table_is_told_how_a_player_went_out():
    _, ada, bo = table(player(), player())
    ada.do(c.GiveUp)
    assert [seat.exit for seat in bo.room.seats] == [Exit(turn=1, heir=None, resigned=True), None]


def test_resigning_out_of_turn_waits_for_the_rules_and_keeps_nobody_waiting():
    party, ada, bo, cy = table(player(), player(), player())
    bo.do(c.GiveUp)
    assert (ada.room.seats[1].resigning, party.table.players[1].out) == (True, False)
    ada.act(a.Roll)
    ada.act(a.Decline)
    ada.act(a.Bid, 5)
    party.watch()
    cy.act(a.Pass)
    ada.act(a.EndTurn)
    party.watch()
    assert (party.actions[-1], party.waiting()) == (a.Resign(1), ("roll", 2))


@pytest.mark.parametrize(("owns", "last"), [("5", a.Resign(0)), ("5m", a.Bankrupt(0))])
def test_resigning_does_not_dodge_a_debt(owns, last):
    party, ada, *_ = table(player(10, at=36, owns=owns), player(owns="39"), player())
    ada.act(a.Roll)
    ada.do(c.GiveUp)
    party.wait(10)
    assert (party.actions[-1], timeouts(party)) == (last, [])
    assert party.table.players[1].cash == (1550 if owns == "5" else 1500)


def test_abandoning_ends_the_game_with_standings_and_no_winner():
    party, ada, bo = table(player(), player(owns="39"))
    ada.do(c.Pause, True)
    ada.do(c.Abandon)
    party.wait(200)
    view = bo.game.view
    assert (bo.room.phase, view.winner, view.waiting, view.ranking) == ("over", None, None, [1, 0])
    assert (bo.game.clocks, ada.you.options, party.actions) == ([], [], [])


def test_once_only_bots_are_left_the_host_can_hurry_them_to_the_end():
    party, ada = table(player(), player(owns="37=5 39=5"), player(), bots=[1, 2])
    assert ada.refused(c.Hurry) == "People are still playing."
    ada.do(c.GiveUp)
    ada.do(c.Hurry)
    party.wait(2)
    assert ada.room.phase == "over"


def test_a_rematch_is_a_lobby_with_the_same_people_bots_and_settings():
    party, ada, bo = lobby(rules={"go_salary": 400}, seats=3, turn_timer=30)
    ada.do(c.SetBot, 2, BotSpec("hard", "gambler"))
    ada.do(c.Start)
    cy = party.join("Cy", watch=True)
    assert bo.refused(c.Rematch) == "The game is not over."
    ada.do(c.Abandon)
    assert "Only a player" in cy.refused(c.Rematch)
    bo.do(c.Rematch)
    ada.do(c.Rematch)
    again = Party(creation.from_state(party.rematch, party.room.context.resources, party.now))
    seen = [again.join(name) for name in ("Ada", "Bo", "Cy")][-1].room
    old = cy.room
    assert (seen.code, seen.phase) == (old.rematch, "lobby")
    for same in ("seats", "members", "host", "rules", "settings"):
        assert getattr(seen, same) == getattr(old, same)
    assert seen.fingerprint not in (None, old.fingerprint)


def test_a_rematch_whose_lobby_is_gone_can_be_replaced_once():
    _, ada, bo = table(player(), player())
    ada.do(c.Abandon)
    ada.do(c.Rematch)
    first = bo.room.rematch
    ada.do(c.Rematch, gone=first)
    second = bo.room.rematch
    bo.do(c.Rematch, gone=first)
    assert first != second == bo.room.rematch


def test_a_room_sleeps_ten_minutes_after_its_last_person_goes():
    party, ada, bo = table(player(), player())
    ada.close()
    party.wait(30)
    assert party.room.unload_at == math.inf
    bo.close()
    assert party.room.unload_at == party.now + 600


def test_a_lobby_that_everyone_has_left_goes_at_once():
    party, ada = lobby(1)
    ada.do(c.Leave)
    assert party.room.unload_at == party.now


def test_clocks_stop_in_sleep_and_the_game_resumes():
    party, ada, _ = table(player(), player())
    ada.act(a.Roll)
    party.now += 86_400
    party.restart()
    back = party.join("Ada")
    assert (back.game.view, clock(back, 0)) == (ada.game.view, 60)
    back.act(a.Buy)


def test_a_snapshot_from_a_later_release_is_refused_by_name():
    party, *_ = lobby()
    later = json.dumps(json.loads(party.saved) | {"format": 2}).encode()
    with pytest.raises(ValueError, match="format 1, not 2"):
        snapshot.read(later)
