"""The decisions in which Smartest differs from the other levels."""

from passgo.bots.bot_context import BotContext, Choice
from passgo.bots.heuristic import answering, bidding, building, offering
from passgo.bots.learned import buying, developing, trading
from passgo.bots.learned.model import Model
from passgo.bots.memory import Swap
from passgo.engine.frames import Proposal
from passgo.engine.table import Table


class HeuristicPolicy:
    __slots__ = ()

    buy_or_decline = staticmethod(bidding.buy_or_decline)
    top_bid = staticmethod(bidding.top_bid)
    develop = staticmethod(building.develop)
    propose = staticmethod(offering.propose)
    answer = staticmethod(answering.answer)


class LearnedPolicy:
    __slots__ = ("_model",)

    def __init__(self, model: Model) -> None:
        self._model = model

    def buy_or_decline(self, context: BotContext, table: Table, deed: int) -> Choice:
        return buying.buy_or_decline(context, table, self._model, deed)

    def top_bid(self, context: BotContext, table: Table, deed: int) -> int:
        return buying.top_bid(context, table, self._model, deed)

    def develop(self, context: BotContext, table: Table) -> list[Choice]:
        return developing.develop(context, table, self._model)

    def propose(self, context: BotContext, table: Table) -> list[tuple[Swap, int]]:
        return trading.propose(context, table, self._model)

    def answer(self, context: BotContext, table: Table, offer: Proposal) -> Choice:
        return trading.answer(context, table, self._model, offer)


Policy = HeuristicPolicy | LearnedPolicy
