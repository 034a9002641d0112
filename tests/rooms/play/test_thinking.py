"""The room asks, and a worker answers. However that is timed, the game is the same."""

import copy

import pytest

from passgo.analysis import worker_answers
from passgo.engine import actions as a
from passgo.rooms.protocol import commands as c
from passgo.rooms.protocol.messages import CommandRefused
from passgo.rooms.state import BotSpec
from passgo.rooms.worker_questions import Failure
from tests.engine.kit import player
from tests.rooms.kit import lobby, table


def bots_alone(preset):
    party, ada = lobby(1, seats=3, rules={"preset": preset})
    ada.do(c.Sit, None)
    for seat, level in enumerate(("easy", "normal", "expert")):
        ada.do(c.SetBot, seat, BotSpec(level))
    party.unheard = []
    ada.do(c.Start)
    return party


def play(party, actions, late_by):
    while len(party.actions) < actions:
        party.wait(late_by)
        if party.unheard:
            party.answer(party.unheard.pop())
    return party.actions[:actions]


@pytest.mark.parametrize("preset", ["standard", "rulebook"])
def test_the_game_is_the_same_whether_answers_are_long_and_prompt_or_short_and_late(
    preset, monkeypatch
):
    party = bots_alone(preset)
    expected = play(copy.deepcopy(party), 450, late_by=0.2)
    monkeypatch.setattr(worker_answers, "_MOST_MOVES", 1)
    assert play(party, 450, late_by=30) == expected


@pytest.fixture
def slow():
    """Ada has just ended her turn, and the bot's question has no answer yet."""
    party, ada = table(player(owns="1 3"), player(), bots=[1], dice=[(4, 6), (4, 6)])
    ada.act(a.Roll)
    party.unheard = []
    ada.act(a.EndTurn)
    return party, ada


def test_a_bot_that_waits_for_its_answer_is_not_timed_out(slow):
    party, _ = slow
    played = len(party.actions)
    party.wait(3600)
    assert (len(party.actions), len(party.unheard)) == (played, 1)
    party.answer(party.unheard.pop())
    party.wait(0)
    assert party.actions[played] == a.Roll(1)


def test_an_answer_whose_step_has_passed_is_dropped_and_the_room_asks_again():
    party, ada = table(player(owns="1 3"), player(), bots=[1], rules={"anytime": True}, turn=1)
    party.restart()
    party.unheard = []
    ada = party.join("Ada")
    ada.act(a.Mortgage, 1)
    party.answer(party.unheard.pop())
    assert not party.room.context.match.plan
    assert [think.step for think in party.unheard] == [party.state.step]


def test_an_answer_for_a_room_that_has_been_loaded_again_does_nothing(slow):
    party, _ = slow
    party.restart()
    party.answer(party.unheard.pop())
    assert not party.room.context.match.plan


def test_a_bot_that_fails_plays_what_a_timeout_would(slow):
    party, _ = slow
    played = len(party.actions)
    party.deliver(party.room.hear(party.unheard.pop(), Failure("a bug"), party.now))
    party.wait(5)
    assert party.actions[played:] == [a.Roll(1)]


def test_a_hint_costs_the_gain_only_once_it_is_given():
    party, ada = table(player(), player(), bots=[1])
    party.unheard = []
    asked = ada.post(c.AskHint)
    party.deliver(party.room.hear(party.unheard.pop(), Failure("a bug"), party.now))
    assert (type(ada.answer(asked)), party.state.no_gain) == (CommandRefused, None)
    asked = ada.post(c.AskHint)
    party.answer(party.unheard.pop())
    assert (ada.answer(asked).hint.action, party.state.no_gain) == (a.Roll(0), "hint")


def test_a_hint_that_comes_after_a_move_is_for_the_new_position():
    party, ada = table(player(), player(), bots=[1], dice=[(2, 3)])
    party.unheard = []
    asked = ada.post(c.AskHint)
    ada.act(a.Roll)
    while party.unheard:
        party.answer(party.unheard.pop())
    assert ada.answer(asked).hint.action == a.Buy(0)


def test_one_socket_cannot_pile_up_questions():
    party, ada = table(player(), player(), bots=[1])
    party.unheard = []
    asked = [ada.post(c.AskHint) for _ in range(20)]
    assert sum(ada.answer(each) is None for each in asked) == 8
    while party.unheard:
        party.answer(party.unheard.pop())
    assert not ada.unanswered
