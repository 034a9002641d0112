"""A bot: it looks at the table and chooses a move."""

from __future__ import annotations

from typing import TYPE_CHECKING

from passgo.bots import answering, bidding, building, offering
from passgo.bots.mind import Choice, Mind
from passgo.bots.odds import lap_cost
from passgo.bots.profiles import Level, Personality, style_of
from passgo.bots.raising import raise_plan
from passgo.engine import actions as a
from passgo.engine.board import JAIL_FINE
from passgo.engine.frames import Auction, Bill, Buying, Managing, Proposal, Rolling
from passgo.engine.table import Table

if TYPE_CHECKING:
    from passgo.bots.model import Model

__all__ = ["Bot", "Choice"]


class Bot:
    """One seat's player. It sees only the table, so never the seed, coming dice or decks.

    `people` are the seats that it must not pester. With `trades` off it stands in for an absent
    person, and makes no deals. Only Smartest uses the `model`; without one it is Expert.

    >>> from passgo.engine.game import Game
    >>> game = Game(2, position={"turn": 0}, dice=[(2, 3)])
    >>> bot = Bot(0, "hard")
    >>> events = game.apply(bot.decide(game.table).action)
    >>> bot.decide(game.table).action
    Buy(seat=0)
    """

    __slots__ = ("_end", "_limit", "_look_at", "_managed", "_mind", "_model", "_roll", "_trades")

    def __init__(
        self,
        seat: int,
        level: Level = "normal",
        personality: Personality = "balanced",
        *,
        seed: str = "",
        people: frozenset[int] = frozenset(),
        trades: bool = True,
        model: Model | None = None,
    ) -> None:
        self._mind = Mind(seat, style_of(level, personality), seed, people)
        self._trades = trades
        self._model = model if level == "smartest" else None
        self._roll = Choice(a.Roll(seat), "It is my throw.")
        self._end = Choice(a.EndTurn(seat), "Nothing more is worth doing this turn.")
        # Spending waits until after the throw, unless the last turn gave no chance of it.
        self._managed = False
        # The turn in which to look for a deal again.
        self._look_at = 0
        # The turn and deed of the last auction, and the top bid for it.
        self._limit = (0, 0, 0)

    def decide(self, table: Table) -> Choice:
        """The move for a seat that the game waits on, or that has rent to claim."""
        decision, mind = table.stack[-1], self._mind
        if isinstance(decision, (Rolling, Managing)):
            seat = mind.seat
            if table.claims and any(claim.owner == seat for claim in table.claims):
                return Choice(a.Claim(seat), "I am owed rent.")
            if isinstance(decision, Managing):
                choice = self._manage(table)
                if choice is None:
                    self._managed = True
                    return self._end
            elif table.players[seat].jail is not None:
                choice = self._manage(table) or self._in_jail(table)
            elif self._managed or (choice := self._manage(table)) is None:
                return self._roll
        elif isinstance(decision, Buying):
            choice = bidding.buy_or_decline(mind, table, decision.space)
        elif isinstance(decision, Auction):
            choice = self._bid(table, decision)
        elif isinstance(decision, Proposal):
            choice = self._answer(table, decision)
        else:
            assert isinstance(decision, Bill)
            choice = self._settle(table, decision)
        mind.memory.note(table, choice.action)
        return choice

    def recall(self, table: Table, action: a.Action) -> None:
        """Take a move that this seat made at that table as the bot's own."""
        self._mind.memory.catch_up(table)
        self._mind.memory.note(table, action)

    def _manage(self, table: Table) -> Choice | None:
        mind = self._mind
        if self._trades and table.turns >= self._look_at:
            if mind.memory.offers_in(table) < offering.MOST_OFFERS_A_TURN and (
                choice := offering.propose(mind, table)
            ):
                return choice
            self._look_at = table.turns + int(mind.style.patience * len(table.players))
        return building.develop(mind, table)

    def _in_jail(self, table: Table) -> Choice:
        seat, style = self._mind.seat, self._mind.style
        player = table.players[seat]
        if lap_cost(table, seat) >= style.shelter:
            return Choice(a.Roll(seat), "Jail is safer than the board.")
        if player.jail_cards:
            return Choice(a.UseCard(seat), "The board is safe enough, and I have a card.")
        if player.cash >= JAIL_FINE + style.reserve / 2 + table.owed(seat):
            return Choice(a.PayFine(seat), "Moving on is worth the fine.")
        return Choice(a.Roll(seat), "I cannot spare the fine.")

    def _bid(self, table: Table, auction: Auction) -> Choice:
        mind, lot = self._mind, auction.lot
        if not isinstance(lot, int):
            return bidding.bid_for_building(mind, table, auction, lot)
        if self._limit[:2] != (table.turns, lot):
            self._limit = (table.turns, lot, bidding.top_bid(mind, table, lot))
        return bidding.bid_for_deed(mind, table, auction, lot, self._limit[2])

    def _answer(self, table: Table, offer: Proposal) -> Choice:
        if not self._trades:
            return Choice(a.Reject(offer.seat), "I am only minding this seat, and make no deals.")
        return answering.answer(self._mind, table, offer)

    def _settle(self, table: Table, debt: Bill) -> Choice:
        if plan := raise_plan(table, debt.seat, debt.amount):
            return Choice(plan[0], f"This raises the ${debt.amount:,} with the least damage.")
        return Choice(a.Bankrupt(debt.seat), f"I cannot raise ${debt.amount:,}.")
