"""A player of the arena under a room's limits on offers."""

from collections.abc import Sequence

from passgo.bots.bot import Choice
from passgo.engine import offer_limits
from passgo.engine.actions import Action, Counter, Offer
from passgo.engine.events import Event
from passgo.engine.table import Table
from passgo.lab.faults import Faults
from passgo.lab.players import Contestant
from passgo.lab.referee import Watcher
from passgo.text.english import english


class OfferLimitedPlayer:
    """An offer or counter over the limit is a fault, and the seat plays its timeout."""

    def __init__(self, player: Contestant, faults: Faults) -> None:
        self._player, self._faults = player, faults
        self.offers = self.debt_offers = 0

    def decide(self, table: Table) -> Choice:
        choice = self._player.decide(table)
        action, refusal = choice.action, None
        if type(action) is Offer:
            refusal = offer_limits.check_offer(self, table)
        elif type(action) is Counter:
            refusal = offer_limits.check_counter(table)
        if refusal is None:
            return choice
        cause = f"{action!r} was refused: {english(refusal)}"
        return self._faults.time_out(table, action.seat, cause)


def offer_counter(table: Table, players: Sequence[OfferLimitedPlayer]) -> Watcher:
    def count(_: Action, events: list[Event]) -> None:
        for event in events:
            offer_limits.count(players, table, event)

    return count
