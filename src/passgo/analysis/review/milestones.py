"""The story of a game as a player would tell it: sets, the deal that decided it, and ruin."""

from collections.abc import Iterator

from passgo.analysis.review import turning_point_wording
from passgo.analysis.review.game_segments import ReviewedMoment
from passgo.analysis.review.report import ChartPoint, Milestone
from passgo.engine.decisions import Bill, Decision
from passgo.engine.events import Traded, WentOut
from passgo.engine.phrases import of_event, of_terms
from passgo.text.english import english
from passgo.text.phrase import Phrase, phrase

#: A deal decided nothing unless it added this much to the winner's chance.
_DECISIVE = 0.05
#: A set can change hands again and again.
_MOST_SETS = 24


class Milestones:
    def __init__(self) -> None:
        self._sets: list[Milestone] = []
        self._exits: list[Milestone] = []
        #: By seat: the gain from their best deal, and its telling.
        self._deals: dict[int, tuple[float, Milestone]] = {}

    def follow(self, moment: ReviewedMoment, before: ChartPoint, after: ChartPoint) -> None:
        at = (moment.step, moment.turn)
        for seat, said in turning_point_wording.new_sets(moment):
            if len(self._sets) < _MOST_SETS:
                self._sets.append(Milestone(*at, "set", seat, english(said), said))
        for move in moment.moves:
            for event in move.events:
                if type(event) is WentOut:
                    said = _exit(event, move.table.decision, moment.turn)
                    self._exits.append(Milestone(*at, "out", event.seat, english(said), said))
                elif type(event) is Traded and before.chances and after.chances:
                    for seat, said in _sides(event):
                        gain = after.chances[seat] - before.chances[seat]
                        if gain > self._deals.get(seat, (_DECISIVE,))[0]:
                            self._deals[seat] = (
                                gain,
                                Milestone(*at, "deal", seat, english(said), said),
                            )

    def told(self, winner: int | None, last: ChartPoint) -> list[Milestone]:
        deal = [self._deals[winner][1]] if winner in self._deals else []
        story = sorted([*deal, *self._exits, *self._sets], key=lambda each: each.step)
        if winner is not None:
            said = phrase("story.won", player=winner)
            story.append(Milestone(last.step, last.turn, "end", winner, english(said), said))
        return story


def _sides(deal: Traded) -> Iterator[tuple[int, Phrase]]:
    for seat, other, give, take in (
        (deal.maker, deal.taker, deal.give, deal.take),
        (deal.taker, deal.maker, deal.take, deal.give),
    ):
        yield seat, phrase("story.deal", player=seat, other=other, **of_terms(give, take))


def _exit(event: WentOut, debt: Decision | None, turn: int) -> Phrase:
    if type(debt) is Bill and debt.why == "rent" and debt.space is not None:
        return phrase(
            "story.ruin", payer=event.seat, payee=debt.payee, amount=debt.amount, space=debt.space
        )
    return of_event(event, turn)
