"""The decisions in which Smartest differs from the other levels."""

from passgo.bots.bot_context import Choice, Mind
from passgo.bots.heuristic import answering, bidding, building, offering
from passgo.bots.learned import buying, developing, trading
from passgo.bots.learned.model import Model
from passgo.bots.memory import Swap
from passgo.engine.frames import Proposal
from passgo.engine.table import Table


class ByRules:
    __slots__ = ()

    buy_or_decline = staticmethod(bidding.buy_or_decline)
    top_bid = staticmethod(bidding.top_bid)
    develop = staticmethod(building.develop)
    propose = staticmethod(offering.propose)
    answer = staticmethod(answering.answer)


class ByModel:
    __slots__ = ("_model",)

    def __init__(self, model: Model) -> None:
        self._model = model

    def buy_or_decline(self, mind: Mind, table: Table, deed: int) -> Choice:
        return buying.buy_or_decline(mind, table, self._model, deed)

    def top_bid(self, mind: Mind, table: Table, deed: int) -> int:
        return buying.top_bid(mind, table, self._model, deed)

    def develop(self, mind: Mind, table: Table) -> list[Choice]:
        return developing.develop(mind, table, self._model)

    def propose(self, mind: Mind, table: Table) -> list[tuple[Swap, int]]:
        return trading.propose(mind, table, self._model)

    def answer(self, mind: Mind, table: Table, offer: Proposal) -> Choice:
        return trading.answer(mind, table, self._model, offer)


Judgement = ByRules | ByModel
