"""Moves that were worked out elsewhere make the same game."""

import copy

import pytest

from passgo.bots.bot import Bot
from passgo.engine import actions as a
from passgo.rooms.play.foresight import foresee
from passgo.rooms.play.match import Foreseen
from passgo.rooms.protocol import commands as c
from passgo.rooms.state import BotSpec
from tests.rooms.kit import lobby


def skipping(rules):
    party, ada = lobby(1, seats=3, rules=rules)
    ada.do(c.Sit, None)
    for seat, level in enumerate(("easy", "normal", "expert")):
        ada.do(c.SetBot, seat, BotSpec(level))
    ada.do(c.Start)
    party.deliver(party.room.receive(ada.link, c.Hurry("hurry"), party.now))
    return party


def tick(party, **keys):
    party.now = max(party.now, party.room.deadline)
    party.deliver(party.room.tick(party.now, **keys))


def play(party, actions):
    while len(party.actions) < actions:
        tick(party, time_is_up=lambda: True)
    return party.actions, party.state.progress.bots


@pytest.mark.parametrize("preset", ["standard", "rulebook"])
def test_with_foreseen_moves_the_bots_do_not_think_and_play_the_same_game(preset, monkeypatch):
    party = skipping({"preset": preset})
    expected = play(copy.deepcopy(party), 450)
    for goal in (200, 400):
        party.room.context.match.foreseen = foresee(party.saved, None)
        with monkeypatch.context() as patch:
            patch.delattr(Bot, "decide")
            play(party, goal)
    assert play(party, 450) == expected


def test_a_move_that_was_not_foreseen_discards_the_rest():
    party = skipping({})
    expected = play(copy.deepcopy(party), 60)
    foreseen = party.room.context.match.foreseen = foresee(party.saved, None)
    foreseen[-5] = Foreseen(a.Resign(0), None)
    play(party, 5)
    assert foreseen == []
    assert play(party, 60) == expected
