"""A line in words."""

from collections import Counter
from collections.abc import Sequence
from functools import reduce
from typing import cast

from passgo.analysis.coach.candidate import Line
from passgo.engine import actions as a
from passgo.engine.board import SET_OF
from passgo.engine.decisions import Auction, Buying, Proposal
from passgo.engine.phrases import of_move, of_set, of_terms
from passgo.engine.table import Table
from passgo.playout.actions import SpaceAction
from passgo.text.phrase import Phrase, phrase

_NOTHING = {"no_deal": "coach.move.no_offer", "hold": "coach.move.no_building"}


def in_a_row(sentences: Sequence[Phrase]) -> Phrase:
    return reduce(lambda first, second: phrase("coach.and", first=first, second=second), sentences)


def move_of(table: Table, line: Line) -> Phrase:
    managing = [action for action in line.actions if isinstance(action, SpaceAction)]
    sentences = _managing(managing)
    if not line.actions:
        lapsed = line.kind == "hold" and table.claims
        sentences.append(phrase("coach.move.no_claim" if lapsed else _NOTHING[line.kind]))
    elif not isinstance(last := line.actions[-1], SpaceAction) and line.kind != "manage":
        sentences.append(_last_move(table, line, last))
    return in_a_row(sentences)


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


def _last_move(table: Table, line: Line, action: a.Action) -> Phrase:
    decision = table.decision
    match action:
        case a.Buy():
            return phrase("coach.move.buy", space=cast("Buying", decision).space, amount=line.price)
        case a.Decline():
            return phrase("coach.move.decline", space=cast("Buying", decision).space)
        case a.Bid(amount=amount) if type(lot := cast("Auction", decision).lot) is int:
            if line.limit > amount:
                return phrase("coach.move.bid_up_to", space=lot, amount=amount, cash=line.limit)
            return phrase("coach.move.bid", space=lot, amount=amount)
        case a.Pass() if type(lot := cast("Auction", decision).lot) is int:
            return phrase("coach.move.pass", space=lot)
        case a.Accept() | a.Reject():
            offer = cast("Proposal", decision)
            key = f"coach.move.{a.verb(type(action))}"
            return phrase(key, other=offer.maker, **of_terms(offer.give, offer.take))
        case a.Roll() if line.kind == "stay":
            return phrase("coach.move.stay")
    return of_move(action)
