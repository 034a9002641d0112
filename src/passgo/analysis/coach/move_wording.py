"""A line in words."""

from collections import Counter
from collections.abc import Sequence
from functools import reduce
from typing import cast

from passgo.analysis.coach.candidate import Line
from passgo.engine import actions as a
from passgo.engine.board import JAIL_FINE, SET_OF
from passgo.engine.decisions import Auction, Buying, Proposal
from passgo.engine.phrases import of_move, of_set, of_terms
from passgo.engine.rules.jail import MOST_MISSES
from passgo.engine.table import Table
from passgo.playout.actions import SpaceAction
from passgo.text.phrase import Phrase, phrase


def in_a_row(sentences: Sequence[Phrase]) -> Phrase:
    return reduce(lambda first, second: phrase("coach.and", first=first, second=second), sentences)


def move_of(table: Table, line: Line, *, played: bool = False) -> Phrase:
    """All of its moves. For one that was `played`, the bids to follow are not known."""
    sentences = _managing([action for action in line.actions if isinstance(action, SpaceAction)])
    if not line.actions:
        sentences.append(
            phrase(f"coach.move.{'no_claim' if line.kind == 'no_claim' else 'nothing'}")
        )
    elif not isinstance(last := line.actions[-1], SpaceAction):
        sentences.append(_last_move(table, line, last, 0 if played else line.bid_limit))
        if isinstance(last, (a.Offer, a.Counter, a.Accept)) and last.lift:
            sentences.append(phrase("coach.move.lift", deeds=[*last.lift]))
    return in_a_row(sentences)


def is_last_try(table: Table, seat: int) -> bool:
    """Whether a prisoner leaves with this throw, whatever it is."""
    return table.players[seat].jail == MOST_MISSES - 1


def _managing(actions: list[SpaceAction]) -> list[Phrase]:
    def spaces(kind: type[SpaceAction]) -> list[int]:
        return [action.space for action in actions if type(action) is kind]

    def by_set(key: str, kind: type[SpaceAction]) -> list[Phrase]:
        counts = Counter(SET_OF[space][0] for space in spaces(kind))
        return [phrase(key, count=count, set=of_set(first)) for first, count in counts.items()]

    def listed(key: str, kind: type[SpaceAction]) -> list[Phrase]:
        return [phrase(key, deeds=[*spaces(kind)])] if spaces(kind) else []

    return [
        *by_set("coach.move.sell", a.Sell),
        *(of_move(action) for action in actions if type(action) is a.SellSet),
        *listed("coach.move.mortgage", a.Mortgage),
        *listed("coach.move.lift", a.Unmortgage),
        *by_set("coach.move.build", a.Build),
    ]


def _last_move(table: Table, line: Line, action: a.Action, limit: int) -> Phrase:
    decision = table.decision
    match action:
        case a.Buy():
            return phrase("coach.move.buy", space=cast("Buying", decision).space, amount=line.price)
        case a.Decline():
            space = cast("Buying", decision).space
            if limit:
                return phrase("coach.move.decline_and_bid", space=space, cash=limit)
            return phrase("coach.move.decline", space=space)
        case a.Bid(amount=amount) if type(lot := cast("Auction", decision).lot) is int:
            if limit > amount:
                return phrase("coach.move.bid_up_to", space=lot, amount=amount, cash=limit)
            return phrase("coach.move.bid", space=lot, amount=amount)
        case a.Pass() if type(lot := cast("Auction", decision).lot) is int:
            return phrase("coach.move.pass", space=lot)
        case a.Accept() | a.Reject():
            offer = cast("Proposal", decision)
            key = f"coach.move.{a.verb(type(action))}"
            return phrase(key, other=offer.maker, **of_terms(offer.give, offer.take))
        case a.Roll(seat=seat) if line.kind == "stay" and is_last_try(table, seat):
            return phrase("coach.move.last_try", amount=JAIL_FINE)
        case a.Roll() if line.kind == "stay":
            return phrase("coach.move.stay")
    return of_move(action)
