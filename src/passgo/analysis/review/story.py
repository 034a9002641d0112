"""A turning point in words, and what Smartest would have done."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, cast

from passgo.analysis.review.moments import Moment, PlayedAction
from passgo.analysis.review.report import Advice
from passgo.bots.bot import Bot
from passgo.engine import actions as a
from passgo.engine import events as e
from passgo.engine.board import SPACES
from passgo.engine.frames import Decision, waited_on
from passgo.engine.phrases import phrase
from passgo.engine.words import tell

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
)
_TOLD_PAYMENTS = ("salary", "rent", "tax", "pot", "purchase", "auction")
#: These come in runs, so each kind is summed up in a sentence.
_RUNS: dict[e.Why, str] = {
    "house_sale": "sold buildings on",
    "hotel_sale": "sold buildings on",
    "set_sale": "sold buildings on",
    "mortgage": "mortgaged",
    "unmortgage": "lifted the mortgage on",
    "house": "built on",
    "hotel": "built on",
}
_MOST_NAMED = 3
_MOST_JUDGED = 40


def story(moment: Moment) -> str:
    events = moment.events
    out = any(isinstance(event, e.WentOut) for event in events)
    lines: dict[object, str] = {}
    sums: Counter[tuple[e.Party, str]] = Counter()
    spaces: dict[tuple[e.Party, str], dict[int, None]] = {}
    for index, event in enumerate(events):
        if isinstance(event, _TOLD) or (isinstance(event, e.Paid) and event.why in _TOLD_PAYMENTS):
            lines[index] = tell(event, moment.turn)
        elif isinstance(event, e.Paid) and event.why in _RUNS and not out:
            run = (event.payee if event.payer == "bank" else event.payer, _RUNS[event.why])
            sums[run] += event.amount
            spaces.setdefault(run, {})[cast("int", event.space)] = None
            lines[run] = f"{{{run[0]}}} {run[1]} {_listed(list(spaces[run]))} for ${sums[run]:,}."
    return " ".join(lines.values())


def _listed(spaces: list[int]) -> str:
    if len(spaces) > _MOST_NAMED:
        return f"{len(spaces)} deeds"
    *rest, last = (SPACES[space].name for space in spaces)
    return f"{', '.join(rest)} and {last}" if rest else last


def advice(moment: Moment, changes: Sequence[float], model: "Model") -> Advice | None:
    """For whoever came off worst among those who chose. None if the game waited on none of them."""
    moves = [
        move
        for move in moment.moves
        if move.action.seat in waited_on(cast("Decision", move.table.decision))
    ]
    if not moves:
        return None
    seat = min((move.action.seat for move in moves), key=lambda seat: changes[seat])
    own = [move for move in moves if move.action.seat == seat]
    # A spree is judged by where it first goes astray; a deal or an auction, by its last word.
    judged = own[:_MOST_JUDGED] if moment.matter == "managing" else own[-1:]
    for index, move in enumerate(judged):
        choice = Bot(seat, "smartest", model=model).decide(move.table)
        # The same moves in another order are no disagreement.
        if not (agrees := any(_alike(choice.action, later) for later in judged[index:])):
            break
    text = f"As {{{seat}}}, Smartest would {'also ' * agrees}{phrase(choice.action)}."
    return Advice(move.step, choice.action, agrees, text, choice.why)


def _alike(advised: a.Action, move: PlayedAction) -> bool:
    played = move.action
    return advised == played or (isinstance(advised, a.Accept) and isinstance(played, a.Accept))
