"""Try again: a player answers a record's decision anew, bots reply, and the answer is graded.

No die is thrown and no card is drawn here. An answer ends with the move that would do so.
"""

from collections.abc import Sequence
from itertools import islice
from typing import Literal, cast

import msgspec

from passgo.analysis.coach import answer_grading
from passgo.analysis.coach.coach_bots import CoachBots
from passgo.analysis.coach.decision_finder import Taken
from passgo.analysis.coach.grading import NOISE
from passgo.analysis.coach.move_wording import move_of
from passgo.analysis.coach.reasons import why
from passgo.analysis.trial_game import BadQuestion, TrialGame
from passgo.bots.bot import Bot
from passgo.engine import actions as a
from passgo.engine.decisions import Auction, Decision, Managing, Proposal, Rolling, waited_on
from passgo.engine.events import CardDrawn, Threw
from passgo.engine.formats.invalid import Invalid
from passgo.engine.formats.record import Record, RefusedAt, write_record
from passgo.engine.game import Game
from passgo.engine.refusal import Refused
from passgo.engine.rules.auction import least_bid
from passgo.engine.rules.rulebook import timeout_action
from passgo.engine.table import Table
from passgo.rooms.creation import known_bot
from passgo.text.phrase import Phrase, phrase

#: The most actions in an answer, the replies included. An auction in $1 steps needs hundreds.
LONGEST_ANSWER = 3000
#: A loss that would be shown as none.
_AS_GOOD = 0.005


class AnswerGrade(msgspec.Struct):
    """How an answer compares with the best of the other lines."""

    verdict: Literal["best", "close", "mistake"]
    chance: float
    other_chance: float
    other: Phrase
    #: Why the other line is better, if it is.
    why: Phrase | None


class Attempt(msgspec.Struct):
    #: What was played after the record's end. Add them to it before the seat's next move.
    replies: list[a.Action]
    complete: bool
    #: Null until it is complete, with no model, and if there was no other line.
    grade: AnswerGrade | None


def check_decision(trial: TrialGame, step: int, seat: int | None) -> int:
    """Gives the seat, if the game has reached the step and waits on it."""
    decision = trial.table.decision
    if trial.step != step or seat is None or not decision or seat not in waited_on(decision):
        raise BadQuestion(phrase("file.at", place="step", cause=phrase("file.no_decision")))
    return seat


def play_answer(trial: TrialGame, seat: int, bid_limit: int | None) -> Attempt:
    """Play the rest of the record, and then replies until it is the seat's move again."""
    start = trial.table.copy()
    trial.seat_bots(practising=seat)
    moves: list[a.Action] = []
    stopped = False
    for action in _rest_of_record(trial):
        moves.append(action)
        if stopped := not _play_unless_luck(trial, action, recall=True):
            break
    given = len(moves)
    while not stopped and len(moves) < LONGEST_ANSWER and not _ends(trial, start, seat, moves):
        if not isinstance(trial.table.decision, Auction):
            bid_limit = None
        if not (reply := _reply(trial, seat, bid_limit)):
            return Attempt(moves[given:], complete=False, grade=None)
        moves.append(reply[0])
        stopped = not _play_unless_luck(trial, *reply, recall=False)
    answer = answer_grading.answer_in(start, seat, moves)
    return Attempt(moves[given:], complete=True, grade=_grade(trial, answer) if answer else None)


def _rest_of_record(trial: TrialGame) -> list[a.Action]:
    """Raises `RefusedAt` for a malformed action."""
    if len(trial.record.actions) - trial.step > LONGEST_ANSWER:
        count = len(trial.record.actions) - trial.step
        raise BadQuestion(phrase("error.long_game", most=LONGEST_ANSWER, count=count))
    actions = []
    for index, given in enumerate(islice(trial.record.actions, trial.step, None), trial.step):
        try:
            actions.append(a.read_action(given))
        except Invalid as error:
            raise RefusedAt(index, phrase("file.malformed_action", cause=error.told)) from None
    return actions


def _play_unless_luck(
    trial: TrialGame, action: a.Action, remark: Phrase | None = None, *, recall: bool
) -> bool:
    """False, with nothing played, if the action would throw the dice or draw a card."""
    try:
        events = trial.game.copy().apply(action)
    except Refused as error:
        raise BadQuestion(error.phrase) from None
    if any(type(event) in (Threw, CardDrawn) for event in events):
        return False
    trial.play(action, remark, recall=recall)
    return True


def _ends(trial: TrialGame, start: Table, seat: int, moves: Sequence[a.Action]) -> bool:
    decision = trial.table.decision
    # No answer ends inside an auction or an exchange of offers, which can run to many moves.
    if isinstance(decision, (Auction, Proposal)):
        return False
    return decision is None or answer_grading.answer_in(start, seat, moves) is not None


def _reply(
    trial: TrialGame, seat: int, bid_limit: int | None
) -> tuple[a.Action, Phrase | None] | None:
    """The next move that the player need not choose, with what a bot says of it."""
    table, decision = trial.table, cast("Decision", trial.table.decision)
    if isinstance(decision, (Rolling, Managing)):
        for claim in table.claims:
            if claim.owner != seat:
                return a.Claim(claim.owner), None
    waited = waited_on(decision)
    rivals = [at for at in waited if at != seat]
    if seat in waited:
        if not isinstance(decision, Auction):
            return None
        if bid_limit is None and table.worth(seat) >= least_bid(table, decision):
            return None
        if not rivals:
            return _bid_up_to(trial.game, seat, bid_limit or 0), None
    choice = trial.bots[rivals[0]].decide(table)
    if trial.game.check(choice.action):
        return timeout_action(decision, rivals[0]), None
    return choice.action, choice.why if isinstance(choice.action, (a.Reject, a.Counter)) else None


def _bid_up_to(game: Game, seat: int, limit: int) -> a.Action:
    bids = (bid for bid in game.options(seat) if bid.do == "bid" and not bid.refusal)
    bid = next((bid for bid in bids if cast("int", bid.least) <= limit), None)
    return bid.action(seat) if bid else a.Pass(seat)


def _grade(trial: TrialGame, answer: Taken) -> AnswerGrade | None:
    model, seat = trial.model, answer.seat
    if not model:
        return None
    # New bots, as they were at the decision: with no memory of the answer.
    specs = enumerate(map(known_bot, trial.record.players))
    bots = {
        at: Bot(at, spec.level, spec.personality, model=model)
        for at, spec in specs
        if spec and at != seat
    }
    graded = answer_grading.graded(
        answer, CoachBots(Bot(seat, "smartest", model=model), bots, model)
    )
    if not graded:
        return None
    (chance, other_chance), loss = graded.chances, graded.loss
    return AnswerGrade(
        "best" if loss < _AS_GOOD else "close" if loss < NOISE else "mistake",
        round(chance, 4),
        round(other_chance, 4),
        move_of(answer.table, graded.other),
        why(answer.table, seat, graded.other, answer.line) if loss >= _AS_GOOD else None,
    )


def with_answer(
    record: Record, step: int, seat: int, answer: Sequence[a.Action], seed: str
) -> Record:
    """The record up to a seat's decision, and then the answer, with new dice and cards to come.

    Raises `Invalid` or `RefusedAt`.
    """
    game = record.new_game()
    actions = [action for action, _ in islice(record.play(game), max(0, step))]
    decision = game.table.decision
    if len(actions) != step or not decision or seat not in waited_on(decision):
        raise Invalid("step", phrase("file.no_decision"))
    so_far = write_record(game, record.players, [*actions, *answer], secrets=False)
    so_far.seed, so_far.board = seed, record.board
    return so_far
