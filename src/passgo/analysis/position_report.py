"""What can be said of the position at a record's end. docs/analysis.md describes it."""

from typing import Annotated

import msgspec

from passgo.analysis import try_again
from passgo.analysis.coach.hinting import Hinter
from passgo.analysis.deal_check import DealCheck, check_deal
from passgo.analysis.lesson.guidance import Guidance
from passgo.analysis.trial_game import BadQuestion, TrialGame
from passgo.analysis.try_again import Attempt
from passgo.bots.learned.model import Model
from passgo.bots.live.debts import raise_plan
from passgo.bots.live.named_terms import check_draft
from passgo.bots.live.quoted_prices import last_turn_of_promise
from passgo.engine import building_plans
from passgo.engine.actions import Accept, Action, Amount, Counter, Offer
from passgo.engine.building_plans import Plan
from passgo.engine.deal_quote import Quote
from passgo.engine.decisions import Bill, waited_on
from passgo.engine.formats.record import Record
from passgo.engine.options import Option
from passgo.engine.rules import trade
from passgo.engine.settings import Settings
from passgo.engine.table import Table
from passgo.engine.view import View
from passgo.rooms.protocol.commands import Levels, SeatIndex
from passgo.rooms.protocol.messages import Beat, HintLine, NamedTerms
from passgo.text.english import english
from passgo.text.phrase import Phrase, phrase

#: Beats are made for at most this many of a record's last actions.
_MOST_SHOWN = 300
#: The bots that reply remember every deal, and all their moves among this many of them.
_REMEMBERED = 50

_Step = Annotated[int, msgspec.Meta(ge=0)]


class Question(msgspec.Struct, frozen=True):
    """What to work out. The route takes each field as a query parameter."""

    #: Whose options and lines. The default is the first seat that is waited on.
    seat: SeatIndex | None = None
    lines: bool = True
    #: Give the beats of the actions from this step on.
    beats_from: _Step | None = None
    #: The actions from this step on are the seat's answer to the decision that it had there.
    answer_from: _Step | None = None
    #: With `answer_from`: bid for the seat up to this in the open auction, and then pass.
    bid_limit: Amount | None = None
    debt_plan: bool = True
    quote: Offer | Counter | Accept | None = None
    plan: Levels | None = None
    plan_first: Levels | None = None
    terms: Offer | None = None
    #: The record's actions are those of the guided first game.
    lesson: bool = False
    #: Judge this deal between any two players, whoever's move it is.
    deal: Offer | None = None


class Analysis(msgspec.Struct, omit_defaults=True):
    step: int
    rules: Settings
    view: View
    #: Null if the game is over and no seat was asked for.
    seat: int | None
    options: list[Option]
    #: By seat. Null with no model, unless there is a winner.
    chances: list[float] | None
    #: The advised line first. There are none unless the game waits on the seat.
    lines: list[HintLine]
    untradable: list[int]
    why: str | None = None
    why_phrase: Phrase | None = None
    close: bool = False
    #: In debt, the least damaging way to pay.
    debt_plan: list[Action] | None = None
    beats: list[Beat] = []
    attempt: Attempt | None = None
    quote: Quote | None = None
    plan: Plan | None = None
    terms: NamedTerms | None = None
    lesson: Guidance | None = None
    deal: DealCheck | None = None


def analyse(record: Record, question: Question, model: Model | None) -> Analysis:
    """Raises `Invalid` or `RefusedAt` for the record, and `BadQuestion`."""
    if question.seat is not None and question.seat >= len(record.players):
        raise BadQuestion(phrase("file.record_lacks_seat", seat=str(question.seat)))
    end, answer_from = len(record.actions), question.answer_from
    shown_from = (
        None if question.beats_from is None else max(question.beats_from, end - _MOST_SHOWN)
    )
    trial = TrialGame(record, model, shown_from)
    attempt = None
    if answer_from is None:
        trial.play_record(max(0, end - _REMEMBERED))
        trial.seat_bots(practising=None)
        trial.play_record(end)
        seat = _seat_at(trial.table, question)
    else:
        trial.play_record(answer_from)
        seat = try_again.check_decision(trial, answer_from, _seat_at(trial.table, question))
        attempt = try_again.play_answer(trial, seat, question.bid_limit)

    game, table = trial.game, trial.table
    analysis = Analysis(
        trial.step,
        table.settings,
        game.view(),
        seat,
        options=[],
        chances=_chances(table, model),
        lines=[],
        untradable=trade.untradable(table),
        beats=trial.beats,
        attempt=attempt,
        deal=check_deal(table, question.deal, model) if question.deal else None,
    )
    if seat is not None and not (attempt and attempt.complete):
        _add_choices(analysis, trial, seat, question)
    elif question.quote or question.terms or question.plan is not None:
        raise BadQuestion(phrase("refusal.not_your_move"))
    return analysis


def _seat_at(table: Table, question: Question) -> int | None:
    if question.seat is None and table.decision:
        return min(waited_on(table.decision))
    return question.seat


def _chances(table: Table, model: Model | None) -> list[float] | None:
    if table.winner is not None:
        return [float(seat == table.winner) for seat in range(len(table.players))]
    return [round(chance, 4) for chance in model.win_chances(table)] if model else None


def _add_choices(analysis: Analysis, trial: TrialGame, seat: int, question: Question) -> None:
    game, table, decision = trial.game, trial.table, trial.table.decision
    analysis.options = game.options(seat)
    if question.debt_plan and isinstance(decision, Bill) and decision.seat == seat:
        analysis.debt_plan = raise_plan(table, seat, decision.amount)
    if question.quote:
        _check_own(question.quote, seat)
        analysis.quote = game.quote(question.quote)
    if question.plan is not None:
        analysis.plan = building_plans.plan(table, seat, question.plan, question.plan_first)
    if question.terms:
        _check_own(question.terms, seat)
        analysis.terms = _terms(trial, question.terms)
    # Last, since the coach changes the bots' memories.
    if question.lines and decision and seat in waited_on(decision):
        _add_lines(analysis, trial, seat)


def _check_own(action: Action, seat: int) -> None:
    if action.seat != seat:
        raise BadQuestion(phrase("room.not_your_seat"))


def _terms(trial: TrialGame, draft: Offer) -> NamedTerms:
    if refusal := check_draft(trial.table, draft):
        raise BadQuestion(refusal.phrase)
    if draft.to not in trial.bots:
        raise BadQuestion(phrase("room.no_terms"))
    offer, why = trial.bots[draft.to].name_terms(trial.table, draft)
    return NamedTerms(offer, last_turn_of_promise(trial.table, draft.seat), english(why), why)


def _add_lines(analysis: Analysis, trial: TrialGame, seat: int) -> None:
    counsel = Hinter().counsel(
        trial.table, trial.coach(seat), lambda move: not trial.game.check(move)
    )
    analysis.lines = counsel.hint_lines(trial.table)
    analysis.why, analysis.why_phrase = english(counsel.why), counsel.why
    analysis.close = counsel.close
