"""Whether the coach agrees with itself: python -m benchmarks.coach_agreement [--games N]

Seat 0 plays well and badly by turns. At each of its decisions the hint's lines are answered in Try
again, as the page does, and so are the review's lessons afterwards. Every reason is checked.
"""

import argparse
import random
from collections import Counter
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from benchmarks.coach_reasons import Reason, sentences
from passgo.analysis.coach.candidate import Line
from passgo.analysis.coach.coach_bots import RecordBots
from passgo.analysis.coach.hinting import CLOSE, Hinter
from passgo.analysis.position_report import Question, analyse
from passgo.analysis.review.game_segments import moments
from passgo.analysis.review.lessons import LessonFinder
from passgo.analysis.review.report import PlayerReport
from passgo.analysis.try_again import AnswerGrade
from passgo.bots.bot import Bot
from passgo.bots.learned.model import SHIPPED, Model
from passgo.bots.profiles import LEVELS
from passgo.engine import actions as a
from passgo.engine.decisions import waited_on
from passgo.engine.formats.record import Record, write_record
from passgo.engine.game import Game
from passgo.engine.table import Table
from passgo.engine.view import ForRoll
from passgo.lab import referee
from passgo.lab.players import seat_player
from passgo.text.english import english
from passgo.text.phrase import Phrase

SETTINGS: tuple[dict[str, Any], ...] = (
    *[{}] * 4,
    {"preset": "quick"},
    {"preset": "rulebook"},
    {"auctions": False, "jail_rent": False, "even_building": False, "mortgage_breaks_set": False},
)
#: Chances are sent to four places.
_SAME = 2e-4


class Audit:
    def __init__(self, model: Model) -> None:
        self.model = model
        #: How often each check was made and each sentence said, and what went wrong.
        self.checked: Counter[str] = Counter()
        self.said: Counter[str] = Counter()
        self.faults: list[tuple[str, str]] = []
        self._where = ""

    def game(self, seed: str, players: int, settings: dict[str, Any], turns: int) -> None:
        draw, game = random.Random(seed), Game(players, settings, seed=seed)
        levels = [draw.choice(LEVELS) for _ in range(players - 1)]
        seats = [{"name": "Ada"}, *({"name": "Cog", "bot": level} for level in levels)]
        rivals = [Bot(at, each, model=self.model) for at, each in enumerate(levels, 1)]
        own = [seat_player(name, 0, seed, self.model) for name in ("easy", "hard", "random")]
        bots, table, actions = RecordBots(seats, self.model), game.table, list[a.Action]()
        while table.stack and table.turns < turns and not table.players[0].out:
            seat = referee.next_to_move(table)
            if seat == 0 and table.decision and 0 in waited_on(table.decision):
                self._where = f"{seed} step {len(actions)}"
                self._hint(write_record(game, seats, actions, secrets=True), table, bots)
            mover = rivals[seat - 1] if seat else draw.choices(own, (3, 3, 1))[0]
            action = mover.decide(table).action
            if game.check(action):
                action = a.Timeout(seat)
            bots.hear(len(actions), table, action)
            actions.append(action)
            game.apply(action)
        self._review(write_record(game, seats, actions, secrets=True), seed)

    def _check(self, what: str, holds: bool, detail: object) -> None:
        self.checked[what] += 1
        if not holds:
            self.faults.append((what, f"{self._where}: {detail}"))

    def _reason(self, table: Table, line: Line, other: Line | None, why: Phrase) -> None:
        reason = Reason(table, 0, line, other)
        for said in sentences(why):
            self.said[said.key] += 1
            detail = (english(said), line.actions, other and other.actions)
            self._check("A sentence of a reason is true", reason.holds(said), detail)

    def _again(
        self, record: Record, step: int, actions: Sequence[a.Action], bid_limit: int | None
    ) -> AnswerGrade | None:
        """As one tap on a hint plays a line. Building before a throw is followed by the throw."""
        question = Question(seat=0, lines=False, answer_from=step, bid_limit=bid_limit or 0)
        answer = [*record.actions[:step], *map(a.spelled, actions)]
        found = analyse(replace(record, actions=answer), question, self.model)
        assert found.attempt
        if not found.attempt.complete and isinstance(found.view.waiting, ForRoll):
            return self._again(record, step, [*actions, *found.attempt.replies, a.Roll(0)], None)
        return found.attempt.grade

    def _hint(self, record: Record, table: Table, bots: RecordBots) -> None:
        step = len(record.actions)
        bots.catch_up(table)
        counsel = Hinter().counsel(table, bots.coach(0, step, table), lambda _: True)
        self._reason(table, counsel.lines[0], counsel.compared, counsel.why)
        self.checked["Positions"] += 1
        if len(counsel.lines) < 2:
            return
        for rank, (line, chance) in enumerate(zip(counsel.lines, counsel.chances, strict=True)):
            grade = self._again(record, step, line.actions, line.bid_limit)
            detail = (line.actions, line.bid_limit, chance, grade)
            if not rank:
                self._check(
                    "The hint is graded best", bool(grade and grade.verdict == "best"), detail
                )
            # An answer with bids is graded at its last word, by when the auction has moved on.
            if line.kind not in ("bid", "pass", "decline"):
                same = grade and chance is not None and abs(grade.chance - chance) < _SAME
                self._check("A hint's line has the same chance in Try again", bool(same), detail)

    def _review(self, record: Record, seed: str) -> None:
        lessons, report = LessonFinder(record, self.model), PlayerReport()
        for moment in moments(record, record.new_game()):
            for move in moment.moves:
                lessons.follow(move)
        for taken, graded in lessons.marked:
            self._where = f"{seed} review {taken.step}"
            if taken.seat == 0 and graded.verdict != "best":
                self._reason(graded.table, graded.other, graded.played, graded.why)
            elif taken.seat == 0 and (praised := graded.against_plain()).loss <= -CLOSE:
                self._reason(graded.table, graded.played, praised.other, praised.why)
        lessons.write(0, report)
        self.checked["Reviews"] += 1
        self.checked["Reviews with a decision to try again"] += bool(report.try_next)
        for each in (each for each in report.mistakes if each.can_retry):
            self._where = f"{seed} review {each.step}"
            grade = self._again(record, each.step, each.other_actions, each.other_bid_limit)
            best = bool(grade and grade.verdict == "best")
            self._check("The review's better line is graded best", best, (each.other, grade))
            if not isinstance(each.played_actions[-1], (a.Decline, a.Bid, a.Pass, a.Counter)):
                grade = self._again(record, each.step, each.played_actions, None)
                same = grade and abs(grade.chance - each.chance) < _SAME
                agrees = bool(same and grade and grade.other == each.other_phrase)
                self._check("A mistake has the same grade again", agrees, (each.played, grade))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=21)
    parser.add_argument("--seed", default="agreement")
    given, audit = parser.parse_args(), Audit(Model.load(SHIPPED))
    for number in range(given.games):
        players = (2, 3, 4, 4, 6, 4, 3, 8)[number % 8]
        audit.game(f"{given.seed}:{number}", players, SETTINGS[number % len(SETTINGS)], 160)
    for what, detail in audit.faults:
        print(f"{what}: {detail}")
    failed = Counter(what for what, _ in audit.faults)
    print("| Check | Made | Failed |")
    for what, count in sorted(audit.checked.items()):
        print(f"| {what} | {count} | {failed[what]} |")
    print(", ".join(f"{key} {count}" for key, count in audit.said.most_common()))


if __name__ == "__main__":
    main()
