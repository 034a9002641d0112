"""A turning point in words, and what Smartest would have done."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, cast

from passgo.analysis.review.moments import PlayedAction, ReviewedMoment
from passgo.analysis.review.report import Advice
from passgo.bots.bot import Bot
from passgo.engine import actions as a
from passgo.engine import events as e
from passgo.engine.frames import Decision, waited_on
from passgo.engine.phrases import of_event, of_move
from passgo.text.english import english
from passgo.text.phrase import Argument, Phrase, phrase

if TYPE_CHECKING:
    from passgo.bots.learned.model import Model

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
_MOST_JUDGED = 40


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
    return list(lines.values())


def _named(spaces: list[int]) -> Argument:
    return phrase("story.deeds", count=len(spaces)) if len(spaces) > _MOST_NAMED else [*spaces]


def advice(moment: ReviewedMoment, changes: Sequence[float], model: "Model") -> Advice | None:
    """Advice for the mover whose chance fell most, or None if no mover was waited on."""
    moves = [
        move
        for move in moment.moves
        if move.action.seat in waited_on(cast("Decision", move.table.decision))
    ]
    if not moves:
        return None
    seat = min((move.action.seat for move in moves), key=lambda seat: changes[seat])
    own = [move for move in moves if move.action.seat == seat]
    # Judge building at its first move that differs, and a deal or auction at its last move.
    judged = own[:_MOST_JUDGED] if moment.matter == "managing" else own[-1:]
    for index, move in enumerate(judged):
        choice = Bot(seat, "smartest", model=model).decide(move.table)
        # The same moves in another order are no disagreement.
        if not (agrees := any(_alike(choice.action, later) for later in judged[index:])):
            break
    key, why = "story.agrees" if agrees else "story.advice", choice.why
    said = phrase(key, player=seat, move=of_move(choice.action))
    return Advice(move.step, choice.action, agrees, english(said), english(why), said, why)


def _alike(advised: a.Action, move: PlayedAction) -> bool:
    played = move.action
    return advised == played or (isinstance(advised, a.Accept) and isinstance(played, a.Accept))
