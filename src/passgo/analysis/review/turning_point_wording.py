"""A turning point in words, and what the coach would have done."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import cast

from passgo.analysis.coach.game_grader import Marked
from passgo.analysis.coach.move_wording import move_of
from passgo.analysis.coach.reasons import why
from passgo.analysis.review.game_segments import ReviewedMoment
from passgo.analysis.review.report import Advice
from passgo.engine import events as e
from passgo.engine.decisions import Decision
from passgo.engine.phrases import of_event, of_set
from passgo.engine.rules.rulebook import timeout_action
from passgo.playout.deed_masks import COLOURS, first_bit, holdings_of
from passgo.text.english import english
from passgo.text.phrase import SEAT_ARGUMENTS, Argument, Phrase, phrase

_TOLD = (
    e.Threw,
    e.Moved,
    e.Jailed,
    e.Stayed,
    e.Freed,
    e.CardDrawn,
    e.RentNoted,
    e.FellShort,
    e.Declined,
    e.WentUnsold,
    e.Traded,
    e.WentOut,
    e.RentWaived,
    e.TooEarlyToBuy,
)
_TOLD_PAYMENTS = ("salary", "rent", "tax", "pot", "purchase", "auction", "snake_eyes")
#: These come in runs, so each kind is summed up in a sentence.
_RUNS: dict[e.Why, str] = {
    "house_sale": "story.sold",
    "hotel_sale": "story.sold",
    "set_sale": "story.sold",
    "mortgage": "story.mortgaged",
    "unmortgage": "story.lifted",
    "house": "story.built",
    "hotel": "story.built",
}
_MOST_NAMED = 3


def sentences(moment: ReviewedMoment) -> list[Phrase]:
    events = moment.events
    out = any(isinstance(event, e.WentOut) for event in events)
    lines: dict[object, Phrase] = {}
    sums: Counter[tuple[e.Party, str]] = Counter()
    spaces: dict[tuple[e.Party, str], dict[int, None]] = {}
    for index, event in enumerate(events):
        if isinstance(event, _TOLD) or (isinstance(event, e.Paid) and event.why in _TOLD_PAYMENTS):
            lines[index] = of_event(event, moment.turn)
        elif isinstance(event, e.Paid) and event.why in _RUNS and not out:
            run = (event.payee if event.payer == "bank" else event.payer, _RUNS[event.why])
            sums[run] += event.amount
            spaces.setdefault(run, {})[cast("int", event.space)] = None
            deeds = _named(list(spaces[run]))
            lines[run] = phrase(run[1], player=run[0], deeds=deeds, amount=sums[run])
    return [*lines.values(), *(said for _, said in new_sets(moment))]


def _named(spaces: list[int]) -> Argument:
    return phrase("story.deeds", count=len(spaces)) if len(spaces) > _MOST_NAMED else [*spaces]


def new_sets(moment: ReviewedMoment) -> Iterator[tuple[int, Phrase]]:
    """Who completed which colour sets. What the winner inherits at the end does not count."""
    before, after = holdings_of(moment.moves[0].table), holdings_of(moment.table)
    if before is not after and moment.table.winner is None:
        for seat, (old, new) in enumerate(zip(before.sets, after.sets, strict=True)):
            for colour in (colour for colour in COLOURS if colour & new & ~old):
                yield seat, phrase("story.set", player=seat, set=of_set(first_bit(colour)))


def seats_in(said: Sequence[Phrase]) -> set[int]:
    named = (each.args.get(name) for each in said for name in SEAT_ARGUMENTS)
    return {seat for seat in named if isinstance(seat, int)}


def advice(moment: ReviewedMoment, marked: Sequence[Marked]) -> Advice | None:
    """For whoever chose worst, of the players that the moment's sentences name."""
    named, steps = seats_in(sentences(moment)), range(moment.moves[0].step, moment.step)
    own = (each for each in marked if each.taken.step in steps and each.taken.seat in named)
    if not (worst := max(own, key=lambda each: each.graded.loss, default=None)):
        return None
    (_, seat, step, table, *_), graded = worst
    agrees = graded.verdict == "best"
    line, other = (graded.played, graded.plain[0]) if agrees else (graded.other, graded.played)
    move = move_of(table, line, played=agrees)
    said = phrase("story.agrees" if agrees else "story.advice", player=seat, move=move)
    reason = why(graded, line, other)
    action = (
        line.actions[0] if line.actions else timeout_action(cast("Decision", table.decision), seat)
    )
    return Advice(step, action, agrees, english(said), english(reason), said, reason)
