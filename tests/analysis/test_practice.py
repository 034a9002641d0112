"""Try again: each kind of decision can be answered, bots reply, and the answer is graded."""

import pytest

from passgo.analysis.position_report import Question, analyse
from passgo.analysis.trial_game import BadQuestion
from passgo.bots.learned.model import SHIPPED, Model
from passgo.engine import actions as a
from passgo.engine.formats.record import write_record
from tests.engine.kit import play, player, start

MODEL = Model.load(SHIPPED)


class Practice:
    """Seat 0 tries the decision after `actions`, as the page does: by adding to the record."""

    def __init__(self, game, *actions, model=MODEL):
        play(game, *actions)
        seats = [{"name": "Ada"}, {"name": "Cog", "bot": "normal"}]
        self.record = write_record(game, seats, actions, secrets=True)
        self.step, self.model = len(actions), model

    def ask(self, *moves, **keys):
        self.record.actions += map(a.spelled, moves)
        question = Question(seat=0, answer_from=self.step, beats_from=self.step, **keys)
        analysis = analyse(self.record, question, self.model)
        self.record.actions += map(a.spelled, analysis.attempt.replies)
        return analysis

    def verdict(self, *moves, **keys):
        return self.ask(*moves, **keys).attempt.grade.verdict


def one_short(**keys):
    game = start(player(owns="16 18", at=16), player(), dice=[(1, 2)])
    return Practice(game, a.Roll(0), **keys)


def test_the_best_move_is_called_that():
    practice = one_short()
    assert not practice.ask().attempt.complete
    done = practice.ask(a.Buy(0))
    assert (done.attempt.grade.verdict, done.attempt.grade.why, done.options) == ("best", None, [])


def test_an_answer_of_several_moves_is_graded_at_its_end():
    practice = one_short()
    assert not practice.ask(a.Decline(0)).attempt.complete
    attempt = practice.ask(bid_limit=0).attempt
    assert {type(move) for move in attempt.replies if move.seat == 0} == {a.Pass}
    assert (attempt.grade.verdict, attempt.grade.other.args["space"]) == ("mistake", 19)
    assert attempt.grade.other_chance > attempt.grade.chance + 0.03


@pytest.mark.parametrize(("limit", "owner"), [(20, 1), (1500, 0)])
def test_a_limit_bids_for_the_player_and_never_more(limit, owner):
    done = one_short().ask(a.Decline(0), bid_limit=limit)
    bids = [m.amount for m in done.attempt.replies if type(m) is a.Bid and m.seat == 0]
    assert (done.view.deeds[19].owner, done.attempt.complete) == (owner, True)
    assert max(bids, default=0) <= limit


def rival_has_the_third():
    return Practice(start(player(owns="16 18", at=7), player(owns="19"), dice=[(1, 2)]), a.Roll(0))


def test_a_turn_is_answered_by_ending_it_or_by_a_deal():
    assert rival_has_the_third().verdict(a.EndTurn(0)) == "mistake"
    practice = rival_has_the_third()
    (offer,) = practice.ask().lines[0].actions
    assert (type(offer), practice.verdict(offer)) == (a.Offer, "best")


def test_a_bot_accepts_the_terms_that_it_named():
    practice = rival_has_the_third()
    terms = practice.ask(terms=a.Offer(0, 1, a.Goods(), a.Goods(deeds=(19,)))).terms
    assert practice.ask(terms.offer).attempt.replies == [a.Accept(1)]


def test_a_bot_says_why_it_refuses_and_the_turn_goes_on():
    done = rival_has_the_third().ask(a.Offer(0, 1, a.Goods(cash=1), a.Goods(deeds=(19,))))
    assert any(beat.remark for beat in done.beats)
    assert not done.attempt.complete


def test_an_offer_is_answered():
    def offered():
        game = start(player(owns="19"), player(owns="16 18"), turn=1)
        return Practice(game, a.Offer(1, 0, a.Goods(cash=10), a.Goods(deeds=(19,))))

    accepted, rejected = (offered().ask(move(0)).attempt.grade for move in (a.Accept, a.Reject))
    assert accepted.verdict == "mistake"
    assert accepted.chance < rejected.chance


def test_a_debt_is_paid_by_its_plan():
    game = start(player(10, owns="5 1=1 3=1", at=36), player(owns="37 39"), dice=[(1, 2)])
    practice = Practice(game, a.Roll(0))
    done = practice.ask(*practice.ask().debt_plan)
    assert (done.attempt.complete, done.view.players[1].cash) == (True, 1600)


def test_a_throw_from_jail_is_graded_and_never_shown():
    practice = Practice(start(player(at=10, jail=0), player()))
    practice.record.dice = [(6, 6)]
    done = practice.ask(a.Roll(0))
    assert done.attempt.grade
    assert (done.beats, done.step, done.view.players[0].at) == ([], 0, 10)


def test_with_no_model_there_is_no_grade():
    attempt = one_short(model=None).ask(a.Buy(0)).attempt
    assert (attempt.complete, attempt.grade) == (True, None)


def test_a_refused_move_says_why():
    with pytest.raises(BadQuestion, match="not your move"):
        one_short().ask(a.Buy(1))


@pytest.mark.parametrize(("step", "seat"), [(9, 0), (0, 1)])
def test_only_a_decision_that_the_seat_had_can_be_tried(step, seat):
    with pytest.raises(BadQuestion, match="had no decision there"):
        analyse(one_short().record, Question(seat=seat, answer_from=step), MODEL)


def test_the_bots_remember_their_earlier_deals():
    """A bot that has just bought a deed will not send it back, and the coach knows that."""
    game = start(player(owns="16 18 19", at=7), player(), dice=[(1, 2)])
    sale = a.Offer(0, 1, a.Goods(deeds=(19,)), a.Goods(cash=1))
    practice = Practice(game, sale, a.Accept(1), a.Roll(0))
    asked = a.Offer(0, 1, a.Goods(cash=1400), a.Goods(deeds=(19,)))
    assert not any("New York" in line.text for line in practice.ask().lines)
    assert practice.ask(asked).attempt.replies == [a.Reject(1)]
    assert rival_has_the_third().ask(asked).attempt.replies == [a.Accept(1)]
