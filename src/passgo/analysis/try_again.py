"""Try again: a player answers a record's decision anew, bots reply, and the answer is graded.

No die is thrown and no card is drawn here. An answer ends with the move that would do so.
"""

from collections.abc import Sequence
from itertools import islice
from typing import cast, get_args

import msgspec

from passgo.analysis.coach.choices import Choices
from passgo.analysis.coach.decision_finder import Decisions, PlayedAction, Taken
from passgo.analysis.coach.grading import Graded, Verdict
from passgo.analysis.coach.move_wording import move_of
from passgo.analysis.trial_game import BadQuestion, TrialGame
from passgo.engine import actions as a
from passgo.engine.decisions import Auction, Decision, Managing, Proposal, Rolling, waited_on
from passgo.engine.events import CardDrawn, Threw
from passgo.engine.formats.invalid import Invalid
from passgo.engine.formats.record import Record, RefusedAt, write_record
from passgo.engine.game import Game
from passgo.engine.refusal import Refused
from passgo.engine.rules.auction import least_bid
from passgo.text.phrase import Phrase, phrase

#: The most actions in an answer, the replies included. An auction in $1 steps needs hundreds.
LONGEST_ANSWER = 3000


class AnswerGrade(msgspec.Struct):
    """How an answer compares with the best of the other lines."""

    verdict: Verdict
    chance: float
    other_chance: float
    other: Phrase
    #: Why the other line is better, if it is.
    why: Phrase | None


class Attempt(msgspec.Struct):
    #: What was played after the record's end. Add them to it before the seat's next move.
    replies: list[a.Action]
    complete: bool
    #: Null until it is complete, with no model, and for a move that the coach does not grade.
    grade: AnswerGrade | None


def check_decision(trial: TrialGame, step: int, seat: int | None) -> int:
    """Gives the seat, if the game has reached the step and waits on it."""
    decision = trial.table.decision
    if trial.step != step or seat is None or not decision or seat not in waited_on(decision):
        raise BadQuestion(phrase("file.at", place="step", cause=phrase("file.no_decision")))
    return seat


def play_answer(trial: TrialGame, seat: int, bid_limit: int | None) -> Attempt:
    """Play the rest of the record, and then replies until it is the seat's move again."""
    trial.seat_bots(practising=seat)
    answer, replies = _Answer(trial, seat), list[a.Action]()
    given = _rest_of_record(trial)
    for action in given:
        if not answer.complete:
            answer.play(action, recall=True)
    while not answer.complete and len(given) + len(replies) < LONGEST_ANSWER:
        if not isinstance(trial.table.decision, Auction):
            bid_limit = None
        if not (reply := _reply(trial, seat, bid_limit)):
            return Attempt(replies, complete=False, grade=None)
        replies.append(reply[0])
        answer.play(*reply, recall=False)
    return Attempt(replies, complete=True, grade=answer.grade())


class _Answer:
    """Its decisions are found and graded as the review's are."""

    def __init__(self, trial: TrialGame, seat: int) -> None:
        self.complete = False
        self._trial, self._seat, self._asked = trial, seat, trial.table.decision
        self._decisions = Decisions()
        self._graded: list[Graded] = []
        #: The player's chance after a move to which the coach sees no alternative.
        self._unrivalled: float | None = None

    def play(self, action: a.Action, remark: Phrase | None = None, *, recall: bool) -> None:
        """An action that would throw the dice or draw a card is graded, but not played."""
        trial = self._trial
        try:
            events = trial.game.copy().apply(action)
        except Refused as error:
            raise BadQuestion(error.phrase) from None
        trial.record_bots.catch_up(trial.table)
        move = PlayedAction(trial.step, trial.table.copy(), action, events)
        for taken in self._decisions.follow(move):
            self._take(taken)
        if any(type(event) in (Threw, CardDrawn) for event in events):
            self.complete = True
            return
        trial.play(action, remark, recall=recall)
        decision = trial.table.decision
        self.complete |= decision != self._asked and not isinstance(decision, (Auction, Proposal))

    def _take(self, taken: Taken) -> None:
        # Turning down a counter to one's own offer leaves the decision as it was.
        haggling = taken.subject == "refusal" and type(self._asked) is not Proposal
        if taken.seat == self._seat and not haggling:
            self.complete |= taken.subject != "aside"
            coach_bots = self._trial.record_bots.coach(taken.seat, taken.step, taken.table)
            if graded := taken.grade(coach_bots):
                self._graded.append(graded)
            elif taken.subject != "aside":
                self._unrivalled = Choices(taken.table, coach_bots).lines[0].chance

    def grade(self) -> AnswerGrade | None:
        """That of its first decision, unless a later one, such as a bid, has a worse verdict."""
        if not self._graded:
            if self._unrivalled is None:
                return None
            chance = round(self._unrivalled, 4)
            return AnswerGrade("best", chance, chance, phrase("coach.move.no_other"), None)
        graded = max(self._graded, key=lambda each: get_args(Verdict).index(each.verdict))
        chance, other_chance = (round(each, 4) for each in graded.chances)
        reason = None if graded.verdict == "best" else graded.why
        other = move_of(graded.table, graded.other)
        return AnswerGrade(graded.verdict, chance, other_chance, other, reason)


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
    return trial.bot_move(rivals[0])


def _bid_up_to(game: Game, seat: int, limit: int) -> a.Action:
    bids = (bid for bid in game.options(seat) if bid.do == "bid" and not bid.refusal)
    bid = next((bid for bid in bids if cast("int", bid.least) <= limit), None)
    return bid.action(seat) if bid else a.Pass(seat)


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
