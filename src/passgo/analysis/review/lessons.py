"""What each player can learn from a game: their accuracy, mistakes and best move."""

import math
from collections.abc import Iterable, Iterator
from statistics import fmean

from passgo.analysis.coach.buying import deed_on_sale
from passgo.analysis.coach.candidate import DEALS
from passgo.analysis.coach.decision_finder import PlayedAction
from passgo.analysis.coach.game_grader import GameGrader, Marked
from passgo.analysis.coach.grading import AS_GOOD, Graded
from passgo.analysis.coach.hinting import CLOSE
from passgo.analysis.coach.move_wording import move_of
from passgo.analysis.review.report import Lesson, PlayerReport
from passgo.bots.learned.evaluator import in_dollars
from passgo.bots.learned.model import Model
from passgo.engine.decisions import Auction, waited_on
from passgo.engine.events import Event, Paid, Traded
from passgo.engine.formats.record import Record
from passgo.playout.deed_masks import DeedMask, mask_of, set_numbers
from passgo.text.english import english

#: Some 2,000 turns. Later decisions are not graded, which bounds the cost of a review.
MOST_GRADED = 10_000
_MOST_MISTAKES = 3
_DIGITS = 4
#: In dollars: a loss that costs no marks, the further loss that leaves 1/e of them, and the
#: stake above which no decision counts for more.
_FORGIVEN, _FALL, _MOST_AT_STAKE = 10, 50, 100
#: The weight of a deal that was not made. It can still be, and comes up again and again.
_UNMADE = 0.1


class LessonFinder:
    def __init__(self, record: Record, model: Model) -> None:
        self._grader = GameGrader(record, model)
        self.marked: list[Marked] = []

    def follow(self, move: PlayedAction) -> None:
        if move.step >= MOST_GRADED:
            return
        for event in move.events:
            if type(event) is Traded:
                self._forgive_delay(event, move.table.turns)
        graded = self._grader.follow(move)
        self.marked += (each for each in graded if not _would_be_outbid(each.graded, move.events))

    def _forgive_delay(self, deal: Traded, turn: int) -> None:
        """A deal was not missed if its deeds were traded later in that turn."""
        deeds = mask_of((*deal.give.deeds, *deal.take.deeds))
        for at in reversed(range(len(self.marked))):
            graded = self.marked[at].graded
            if graded.table.turns != turn:
                return
            put_off = graded.other.kind in DEALS and graded.seat in (deal.maker, deal.taker)
            if put_off and deeds & _at_stake(graded):
                del self.marked[at]

    def write(self, seat: int, report: PlayerReport) -> None:
        own = [each for each in self.marked if each.taken.seat == seat]
        report.decisions, report.accuracy = len(own), accuracy([each.graded for each in own])
        report.mistakes = [_lesson(each) for each in mistakes(own)]
        if best := _best_move(own):
            report.best_move = _lesson(best)
        if again := _to_try_next(own):
            report.try_next = _lesson(again)


def _would_be_outbid(graded: Graded, events: list[Event]) -> bool:
    """Whether the better line was a bid that, as the auction really went, would not have won."""
    if type(graded.table.decision) is not Auction or graded.played.kind != "pass":
        return False
    price = next((event.amount for event in events if type(event) is Paid), 0)
    return graded.loss > 0 and price > graded.other.bid_limit


def _at_stake(graded: Graded) -> DeedMask:
    """The deeds that the two lines leave differently."""
    one, other = graded.played.after, graded.other.after
    return mask_of(
        deed
        for deed, (owner, level) in enumerate(zip(one.owner, one.level, strict=True))
        if (owner, level) != (other.owner[deed], other.level[deed])
    )


def _distinct(marked: Iterable[Marked]) -> Iterator[Marked]:
    """Costliest first. Of the failures to build one set, or to get one, only the worst."""
    seen = set()
    for each in sorted(marked, key=lambda each: -each.graded.loss):
        table, seat, _, played, other, *_ = each.graded
        building = {played.kind, other.kind} <= {"manage", "hold"}
        missed = other.after.sets[seat] & ~played.after.sets[seat]
        lot = 1 << deed if (deed := deed_on_sale(table)) else 0
        about = (building, set_numbers(missed or lot or _at_stake(each.graded)))
        if about not in seen:
            seen.add(about)
            yield each


def mistakes(marked: Iterable[Marked]) -> list[Marked]:
    clear = (each for each in marked if each.graded.verdict == "mistake")
    return list(_distinct(clear))[:_MOST_MISTAKES]


def _best_move(own: list[Marked]) -> Marked | None:
    """Of the moves that took some thought, the one that beat the plain alternative by most."""

    def is_routine(graded: Graded) -> bool:
        # Anyone buys a deed that they can afford, ends their turn and turns down a poor offer.
        played = graded.played
        return played.kind in ("hold", "no_deal") or (played.kind, len(played.actions)) == (
            "buy",
            1,
        )

    best = (Marked(taken, each.against_plain()) for taken, each in own if each.verdict == "best")
    good = (each for each in best if -each.graded.loss >= CLOSE and not is_routine(each.graded))
    # An auction that was won is little more than a purchase, so any other move comes first.
    return min(
        good,
        key=lambda each: (each.graded.played.kind in ("buy", "bid"), each.graded.loss),
        default=None,
    )


def _to_try_next(own: list[Marked]) -> Marked | None:
    """The costliest mistake that can be tried again, or if there is none, the costliest slip."""
    short = (each for each in own if each.graded.loss >= AS_GOOD and _can_retry(each))
    return max(
        short, key=lambda each: (each.graded.verdict == "mistake", each.graded.loss), default=None
    )


def _can_retry(marked: Marked) -> bool:
    subject, seat, _, table, *_ = marked.taken
    asked = table.decision is not None and seat in waited_on(table.decision)
    return asked and subject not in ("aside", "claim")


def accuracy(graded: list[Graded]) -> float | None:
    """The mean of each decision's mark, weighted by what was at stake."""
    marks, weights = [], []
    for each in graded:
        lost = in_dollars(each.chances[1]) - in_dollars(each.chances[0])
        marks.append(100 * math.exp(-max(0.0, lost - _FORGIVEN) / _FALL))
        left_open = each.other.kind in DEALS and each.played.kind not in DEALS
        weights.append((min(abs(lost), _MOST_AT_STAKE) + _FORGIVEN) * (_UNMADE if left_open else 1))
    return round(fmean(marks, weights), 1) if graded else None


def _lesson(marked: Marked) -> Lesson:
    graded = marked.graded
    table, reason, (chance, other_chance) = graded.table, graded.why, graded.chances
    played, instead = move_of(table, graded.played, played=True), move_of(table, graded.other)
    return Lesson(
        step=marked.taken.step,
        turn=table.turns,
        chance=round(chance, _DIGITS),
        other_chance=round(other_chance, _DIGITS),
        points=round(100 * abs(graded.loss), 1),
        played=english(played),
        other=english(instead),
        why=english(reason),
        played_phrase=played,
        other_phrase=instead,
        why_phrase=reason,
        played_actions=[*graded.played.actions],
        other_actions=[*graded.other.actions],
        can_retry=_can_retry(marked),
        other_bid_limit=graded.other.bid_limit or None,
    )
