"""Going through a record once, to write its review."""

import heapq
from typing import TYPE_CHECKING, NamedTuple

from passgo.analysis.review import turning_point_wording
from passgo.analysis.review.game_segments import ReviewedMoment, moments
from passgo.analysis.review.lessons import LessonFinder
from passgo.analysis.review.milestones import Milestones
from passgo.analysis.review.report import FORMAT, ChartPoint, Review, Swing, TurningPoint
from passgo.analysis.review.totals import Totals
from passgo.engine.formats.record import Record
from passgo.engine.table import Table
from passgo.text.english import english

if TYPE_CHECKING:
    from passgo.bots.learned.model import Model

_DIGITS = 4
_LEAST_TURNING_POINT = 0.03
#: The most turning points of luck, and of choice, so that late rents do not crowd out deals.
_MOST_OF_A_KIND = 5


class _Candidate(NamedTuple):
    size: float
    step: int
    moment: ReviewedMoment
    #: The player whose chance is shown, and that chance.
    seat: int
    before: float
    after: float


def review(record: Record, model: "Model | None" = None) -> Review:
    """Raises `Invalid` or `RefusedAt`."""
    game = record.new_game()
    # The rules alone are far quicker than the review, so a bad action is found first.
    for _ in record.play(game.copy()):
        pass
    totals = Totals(len(record.players))
    totals.enter(game.opening)
    judge = _Judge(model, game.table, LessonFinder(record, model)) if model else None
    milestones = Milestones()
    points = [_point(0, game.table, judge)]
    for moment in moments(record, game):
        for move in moment.moves:
            totals.enter(move.events, move.table.decision)
        if judge:
            judge.weigh(moment)
        points.append(_point(moment.step, moment.table, judge))
        milestones.follow(moment, *points[-2:])
    if judge:
        for seat, (player, swing) in enumerate(zip(totals.players, judge.swings, strict=True)):
            judge.lessons.write(seat, player)
            parts = (swing.luck, swing.own_choices, swing.rivals_choices)
            player.swing = Swing(*(round(part, _DIGITS) for part in parts))
    turning_points = judge.turning_points() if judge else []
    deeds, told = list(totals.deeds.values()), milestones.told(game.table.winner, points[-1])
    return Review(FORMAT, points, turning_points, totals.players, deeds, told)


def _point(step: int, table: Table, judge: "_Judge | None") -> ChartPoint:
    assets = [table.assets(seat) for seat in range(len(table.players))]
    chances = [round(chance, _DIGITS) for chance in judge.chances] if judge else None
    return ChartPoint(step, table.turns, assets, chances)


def _told_of(moment: ReviewedMoment, sizes: list[float]) -> int | None:
    """Of the players that a moment's story names, the one whose chance moved most."""
    if not (sentences := turning_point_wording.sentences(moment)):
        return None
    # Between two players the changes are equal, and the story is about the one who moved.
    mover = moment.moves[0].action.seat
    named = turning_point_wording.seats_in(sentences) or {mover}
    return max(sorted(named), key=lambda seat: (round(sizes[seat], _DIGITS), seat == mover))


class _Judge:
    """Follows the chances from moment to moment, and records each change."""

    def __init__(self, model: "Model", table: Table, lessons: LessonFinder) -> None:
        self._model = model
        self.lessons = lessons
        self.chances = self._chances(table)
        self.swings = [Swing() for _ in table.players]
        self._largest: dict[bool, list[_Candidate]] = {True: [], False: []}

    def _chances(self, table: Table) -> list[float]:
        if table.winner is not None:
            return [float(seat == table.winner) for seat in range(len(table.players))]
        return [float(chance) for chance in self._model.win_chances(table)]

    def weigh(self, moment: ReviewedMoment) -> None:
        before, after = self.chances, self._chances(moment.table)
        self.chances = after
        for move in moment.moves:
            self.lessons.follow(move)
        lucky, choosers = moment.matter == "throw", {move.action.seat for move in moment.moves}
        for seat, swing in enumerate(self.swings):
            change = after[seat] - before[seat]
            if lucky:
                swing.luck += change
            elif seat in choosers:
                swing.own_choices += change
            else:
                swing.rivals_choices += change
        sizes = [abs(new - old) for old, new in zip(before, after, strict=True)]
        told = _told_of(moment, sizes) if max(sizes) >= _LEAST_TURNING_POINT else None
        if told is not None and sizes[told] >= _LEAST_TURNING_POINT:
            largest, chances = self._largest[lucky], (before[told], after[told])
            heapq.heappush(largest, _Candidate(sizes[told], moment.step, moment, told, *chances))
            if len(largest) > _MOST_OF_A_KIND:
                heapq.heappop(largest)

    def turning_points(self) -> list[TurningPoint]:
        chosen = sorted(self._largest[True] + self._largest[False], key=lambda one: one.step)
        return [self._turning_point(one) for one in chosen]

    def _turning_point(self, candidate: _Candidate) -> TurningPoint:
        _, step, moment, seat, before, after = candidate
        lucky, sentences = moment.matter == "throw", turning_point_wording.sentences(moment)
        return TurningPoint(
            step=step,
            turn=moment.turn,
            kind="luck" if lucky else "choice",
            seat=seat,
            before=round(before, _DIGITS),
            after=round(after, _DIGITS),
            text=" ".join(map(english, sentences)),
            phrases=sentences,
            advice=None if lucky else turning_point_wording.advice(moment, self.lessons.marked),
        )
