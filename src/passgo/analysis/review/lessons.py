"""What each player can learn from a game: their accuracy, mistakes and best move."""

import math
from collections.abc import Iterable, Iterator
from statistics import fmean
from typing import cast

from passgo.analysis.coach.candidate import DEALS, in_dollars, trust
from passgo.analysis.coach.decision_finder import PlayedAction
from passgo.analysis.coach.game_grader import GameGrader
from passgo.analysis.coach.grading import NOISE, Graded
from passgo.analysis.coach.move_wording import move_of
from passgo.analysis.coach.reasons import why
from passgo.analysis.review.report import Lesson, PlayerReport
from passgo.bots.bot import Bot
from passgo.bots.learned.model import Model
from passgo.engine.decisions import Decision, waited_on
from passgo.engine.events import Traded
from passgo.engine.formats.record import Record
from passgo.playout.deed_masks import DeedMask, mask_of, set_numbers
from passgo.rooms.creation import known_bot
from passgo.text.english import english

#: Some 2,000 turns. Later decisions are not graded, which bounds the cost of a review.
MOST_GRADED = 10_000
_MOST_MISTAKES = 3
_DIGITS = 4
_ACTIVE = ("buy", "bid", "manage", *DEALS)
#: In dollars: a loss that costs no marks, the further loss that leaves 1/e of them, and the
#: stake above which no decision counts for more.
_FORGIVEN, _FALL, _MOST_AT_STAKE = 10, 50, 100
#: The weight of a deal that was not made. It can still be, and comes up again and again.
_UNMADE = 0.1


class LessonFinder:
    def __init__(self, record: Record, model: Model) -> None:
        self._grader = GameGrader(len(record.players), dict(_bots_of(record, model)), model)
        self.graded: list[Graded] = []

    def follow(self, move: PlayedAction) -> None:
        if move.step >= MOST_GRADED:
            return
        for event in move.events:
            if type(event) is Traded:
                self._forgive_haggling(event, move.table.turns)
        self.graded += self._grader.follow(move)

    def _forgive_haggling(self, deal: Traded, turn: int) -> None:
        """Drop the grade of a refusal if the same deeds were traded later in that turn."""
        deeds = mask_of((*deal.give.deeds, *deal.take.deeds))
        for at in reversed(range(len(self.graded))):
            taken = self.graded[at].taken
            if taken.table.turns != turn:
                return
            refused = taken.line.kind == "no_deal" and taken.seat in (deal.maker, deal.taker)
            if refused and deeds & _at_stake(self.graded[at]):
                del self.graded[at]

    def write(self, seat: int, report: PlayerReport) -> None:
        own = [each for each in self.graded if each.taken.seat == seat]
        report.decisions, report.accuracy = len(own), accuracy(own)
        report.mistakes = [_lesson(each) for each in mistakes(own)]
        made = (each for each in own if each.taken.line.kind in _ACTIVE and -each.loss >= NOISE)
        # Anyone buys a good deed, so that is a best move only if there is no other.
        best = min(made, key=lambda each: (each.taken.line.kind == "buy", each.loss), default=None)
        if best:
            report.best_move = _lesson(best)


def _bots_of(record: Record, model: Model) -> Iterator[tuple[int, Bot]]:
    for seat, player in enumerate(record.players):
        if spec := known_bot(player):
            yield seat, Bot(seat, spec.level, spec.personality, model=model)


def _at_stake(graded: Graded) -> DeedMask:
    """The deeds that the two lines leave differently."""
    one, other = graded.taken.line.end, graded.other.end
    return mask_of(
        deed
        for deed, (owner, level) in enumerate(zip(one.owner, one.level, strict=True))
        if (owner, level) != (other.owner[deed], other.level[deed])
    )


def _distinct(graded: Iterable[Graded]) -> Iterator[Graded]:
    """Costliest first. Of the failures to build one set, or to get one, only the worst."""
    seen = set()
    for each in sorted(graded, key=lambda each: -each.loss):
        played, other, seat = each.taken.line, each.other, each.taken.seat
        building = {played.kind, other.kind} <= {"manage", "hold"}
        missed = other.end.sets[seat] & ~played.end.sets[seat]
        about = (building, set_numbers(missed or _at_stake(each)))
        if about not in seen:
            seen.add(about)
            yield each


def mistakes(graded: Iterable[Graded]) -> list[Graded]:
    return list(_distinct(each for each in graded if each.loss >= NOISE))[:_MOST_MISTAKES]


def accuracy(graded: list[Graded]) -> float | None:
    """The mean of each decision's mark, weighted by what was at stake."""
    marks, weights = [], []
    for each in graded:
        played, other = each.taken.line, each.other
        lost = trust(other, played) * (in_dollars(other.chance) - in_dollars(played.chance))
        marks.append(100 * math.exp(-max(0.0, lost - _FORGIVEN) / _FALL))
        left_open = other.kind in DEALS and played.kind not in DEALS
        weights.append((min(abs(lost), _MOST_AT_STAKE) + _FORGIVEN) * (_UNMADE if left_open else 1))
    return round(fmean(marks, weights), 1) if graded else None


def _lesson(graded: Graded) -> Lesson:
    (_, seat, step, table, line), other, loss = graded.taken, graded.other, graded.loss
    played, instead = move_of(table, line), move_of(table, other)
    reason = why(table, seat, *((other, line) if loss > 0 else (line, other)))
    chance, other_chance = graded.chances
    return Lesson(
        step=step,
        turn=table.turns,
        chance=round(chance, _DIGITS),
        other_chance=round(other_chance, _DIGITS),
        points=round(100 * abs(loss), 1),
        played=english(played),
        other=english(instead),
        why=english(reason),
        played_phrase=played,
        other_phrase=instead,
        why_phrase=reason,
        played_actions=[*line.actions],
        other_actions=[*other.actions],
        can_retry=seat in waited_on(cast("Decision", table.decision)),
    )
