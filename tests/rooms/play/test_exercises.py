"""Try again: a game from one decision, which grades the answer and then goes on."""

import random

import pytest

from passgo.bots.learned.model import SHIPPED, Model
from passgo.engine import actions as a
from passgo.engine.formats.invalid import Invalid
from passgo.engine.formats.record import write_record
from passgo.rooms import creation
from passgo.rooms.protocol import commands as c
from passgo.rooms.room_context import RoomResources
from tests.engine.kit import play, player, start
from tests.rooms.kit import ADA, Party

MODEL = Model.load(SHIPPED)


def retry(game, *actions, step=None, seat=0, model=MODEL):
    play(game, *actions)
    seats = [{"name": "Ada"}, {"name": "Cog", "bot": "easy"}]
    record = write_record(game, seats, actions, secrets=True)
    step, resources = len(actions) if step is None else step, RoomResources(random.Random(1), model)
    party = Party(creation.from_decision(record, "SOURCE", step, seat, ADA, resources, 0))
    return party, party.join("Ada")


def one_short(**keys):
    game = start(player(owns="16 18", at=16), player(), dice=[(1, 2), (6, 6), (6, 6), (6, 6)])
    return retry(game, a.Roll(0), a.Decline(0), a.Pass(0), a.Pass(1), step=1, **keys)


def test_the_best_move_is_called_that_and_the_game_waits_until_i_play_on():
    party, ada = one_short()
    assert (ada.game.step, ada.room.unrated, ada.room.exercise.result) == (1, "record", None)
    ada.act(a.Buy)
    result = ada.room.exercise.result
    assert (result.grade, result.why, ada.room.paused) == ("best", None, True)
    ada.do(c.Pause, on=False)
    ada.act(a.EndTurn)
    party.wait(30)
    assert (ada.room.exercise, ada.room.paused, party.table.turns > 2) == (None, False, True)
    # The old game's coming throws are known from its replay, so they are not used.
    assert party.room.context.match.game.luck.given == ((1, 2),)


def test_an_answer_of_several_moves_is_graded_at_its_end():
    party, ada = one_short()
    ada.act(a.Decline)
    ada.act(a.Pass)
    assert ada.room.exercise.result is None
    party.wait(30)
    result = ada.room.exercise.result
    assert (result.grade, result.other.key) == ("mistake", "coach.move.buy")
    assert result.other_chance > result.chance + 0.03
    assert (ada.game.view.waiting.seats, party.table.turns) == ((0,), 1)


def test_a_turn_is_graded_by_all_that_was_done_in_it():
    grades = []
    for follows in (False, True):
        game = start(player(owns="16 18", at=7), player(owns="19"), dice=[(1, 2)])
        party, ada = retry(game, a.Roll(0))
        while follows and (line := ada.do(c.AskHint).hint.lines[0]).actions != [a.EndTurn(0)]:
            ada.do(c.Act, ada.game.step, line.actions[0])
            party.wait(10)
        ada.act(a.EndTurn)
        grades.append(ada.room.exercise.result.grade)
    assert grades == ["mistake", "best"]


def test_with_no_model_the_game_just_goes_on():
    _, ada = one_short(model=None)
    ada.act(a.Buy)
    assert (ada.room.exercise, ada.room.paused) == (None, False)


@pytest.mark.parametrize(("step", "seat"), [(-1, 0), (9, 0), (0, 1), (0, 7)])
def test_only_a_decision_that_the_seat_had_can_be_tried(step, seat):
    with pytest.raises(Invalid, match="had no decision there"):
        retry(start(player(), player()), a.Roll(0), step=step, seat=seat)
