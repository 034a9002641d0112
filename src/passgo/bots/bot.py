"""A bot: it looks at the table and chooses a move."""

import msgspec

from passgo.bots.bot_context import BotContext, Choice
from passgo.bots.heuristic import bidding
from passgo.bots.heuristic.offer_schedule import OfferSchedule, SavedSchedule
from passgo.bots.heuristic.raising import raise_plan
from passgo.bots.learned.model import Model
from passgo.bots.memory import SavedMemory
from passgo.bots.odds import lap_cost, lap_income
from passgo.bots.policy import HeuristicPolicy, LearnedPolicy, Policy
from passgo.bots.profiles import Level, Personality, style_of
from passgo.engine import actions as a
from passgo.engine.board import JAIL_FINE
from passgo.engine.frames import Auction, Bill, Buying, Frame, Managing, Proposal, Rolling
from passgo.engine.rules.rent import oldest_claim
from passgo.engine.table import Table
from passgo.text.phrase import phrase

__all__ = ["Bot", "Choice"]

SAVE_FORMAT = 1


class _Saved(msgspec.Struct, omit_defaults=True):
    format: int
    memory: SavedMemory
    schedule: SavedSchedule | None = None
    managed: bool = False
    limit: tuple[int, int, int] = (0, 0, 0)
    plan: list[Choice] = []
    plan_at: tuple[int, Frame | None, int] | None = None


_encode = msgspec.json.Encoder().encode
_decode = msgspec.json.Decoder(_Saved).decode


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

    __slots__ = (
        "_context",
        "_end",
        "_limit",
        "_managed",
        "_plan",
        "_plan_at",
        "_policy",
        "_roll",
        "_schedule",
    )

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
        if level == "smartest" and model is None:
            level = "expert"
        self._context = BotContext(
            seat, style_of(level, personality), style_of(level), seed, people
        )
        self._policy: Policy = (
            LearnedPolicy(model) if model and level == "smartest" else HeuristicPolicy()
        )
        self._schedule = OfferSchedule(self._context, self._policy) if trades else None
        self._roll = Choice(a.Roll(seat), phrase("bot.my_throw"))
        self._end = Choice(a.EndTurn(seat), phrase("bot.done"))
        # It builds and trades only after its throw, except in jail and in its first turn.
        self._managed = False
        # The turn and deed of the last auction, and the top bid for it.
        self._limit = (0, 0, 0)
        # Planned moves in reverse order. `_plan_at` is the turn, decision and cash at the last one.
        self._plan: list[Choice] = []
        self._plan_at: tuple[int, Frame | None, int] = (0, None, 0)

    def decide(self, table: Table) -> Choice:
        """The move for a seat that the game waits on, or that has rent to claim."""
        decision, context = table.stack[-1], self._context
        if type(decision) is Rolling:
            if table.claims and oldest_claim(table, context.seat):
                return self._claim()
            if self._managed and table.players[context.seat].jail is None:
                return self._roll
            choice = self._manage(table) or self._throw(table)
        elif type(decision) is Managing:
            if table.claims and oldest_claim(table, context.seat):
                return self._claim()
            self._managed = True
            if not (managing := self._manage(table)):
                return self._end
            choice = managing
        elif type(decision) is Buying:
            choice = self._policy.buy_or_decline(context, table, decision.space)
        elif type(decision) is Auction:
            choice = self._bid(table, decision)
        elif type(decision) is Proposal:
            choice = self._answer(table, decision)
        else:
            assert type(decision) is Bill
            choice = self._planned(table) or self._settle(table, decision)
        context.memory.note(table, choice.action)
        return choice

    def recall(self, table: Table, action: a.Action) -> None:
        """Remember an earlier move of this seat as if the bot had made it."""
        self._context.memory.catch_up(table)
        self._context.memory.note(table, action)

    def save(self) -> bytes:
        """All that it remembers, as JSON."""
        memory = self._context.memory.save()
        schedule = self._schedule.save() if self._schedule else None
        plan_at = self._plan_at if self._plan else None
        return _encode(
            _Saved(SAVE_FORMAT, memory, schedule, self._managed, self._limit, self._plan, plan_at)
        )

    def restore(self, data: bytes, table: Table) -> None:
        """Go on from `save`, as if it had never stopped."""
        saved = _decode(data)
        self._context.memory.restore(saved.memory)
        if self._schedule and saved.schedule:
            self._schedule.restore(saved.schedule)
        self._managed, self._limit = saved.managed, saved.limit
        if saved.plan_at:
            turn, decision, cash = saved.plan_at
            # `_planned` compares decisions with `is`, so find the equal frame on the stack.
            same = next((frame for frame in reversed(table.stack) if frame == decision), None)
            self._plan, self._plan_at = saved.plan, (turn, same, cash)

    def _claim(self) -> Choice:
        return Choice(a.Claim(self._context.seat), phrase("bot.owed_rent"))

    def _manage(self, table: Table) -> Choice | None:
        if self._plan and (choice := self._planned(table)):
            return choice
        schedule = self._schedule
        if schedule and table.turns >= schedule.due and (choice := schedule.offer(table)):
            return choice
        plan = self._policy.develop(self._context, table)
        return self._follow(table, plan) if plan else None

    def _follow(self, table: Table, plan: list[Choice]) -> Choice:
        """Start on a run of moves, unless other players could come between them."""
        settings = table.settings
        if not (settings.anytime or settings.last_building_auction):
            self._plan = plan[:0:-1]
            self._plan_at = (table.turns, table.stack[-1], table.players[self._context.seat].cash)
        return plan[0]

    def _planned(self, table: Table) -> Choice | None:
        """The plan's next move, if the last one was played and nothing else has happened."""
        if self._plan:
            turn, decision, cash_before = self._plan_at
            cash = table.players[self._context.seat].cash
            if table.turns == turn and table.stack[-1] is decision and cash != cash_before:
                self._plan_at = (turn, decision, cash)
                return self._plan.pop()
            self._plan = []
        return None

    def _throw(self, table: Table) -> Choice:
        seat, style = self._context.seat, self._context.style
        player = table.players[seat]
        if player.jail is None:
            return self._roll
        cost = lap_cost(table, seat)
        forfeit = 0 if table.settings.jail_rent else lap_income(table, seat)
        # Deeds are going to others, and it may buy none until it has reached GO.
        hurried = player.first_lap and self._context.holdings(table).free
        if cost - forfeit >= style.shelter and not hurried:
            return Choice(a.Roll(seat), phrase("bot.stay_in_jail"))
        losing_rent = forfeit > cost + JAIL_FINE
        why = phrase("bot.out_for_rent") if losing_rent else None
        if player.jail_cards:
            return Choice(a.UseCard(seat), why or phrase("bot.use_card"))
        if player.cash >= JAIL_FINE + (0 if losing_rent else style.reserve / 2) + table.owed(seat):
            return Choice(a.PayFine(seat), why or phrase("bot.pay_fine"))
        return Choice(a.Roll(seat), phrase("bot.no_fine"))

    def _bid(self, table: Table, auction: Auction) -> Choice:
        context, lot = self._context, auction.lot
        if not isinstance(lot, int):
            return bidding.bid_for_building(context, table, auction, lot)
        if self._limit[:2] != (table.turns, lot):
            self._limit = (table.turns, lot, self._policy.top_bid(context, table, lot))
        return bidding.bid_for_deed(context, table, auction, lot, self._limit[2])

    def _answer(self, table: Table, offer: Proposal) -> Choice:
        if not self._schedule:
            return Choice(a.Reject(offer.seat), phrase("bot.minding_seat"))
        return self._policy.answer(self._context, table, offer)

    def _settle(self, table: Table, debt: Bill) -> Choice:
        if plan := raise_plan(table, debt.seat, debt.amount):
            why = phrase("bot.least_damage", amount=debt.amount)
            return self._follow(table, [Choice(action, why) for action in plan])
        return Choice(a.Bankrupt(debt.seat), phrase("bot.cannot_raise", amount=debt.amount))
