"""A bot: it looks at the table and chooses a move."""

import zlib

import msgspec

from passgo.bots import policy
from passgo.bots.bot_context import NO_MODEL, BotContext, context_of
from passgo.bots.explained_move import Choice
from passgo.bots.learned.evaluator import Outlook
from passgo.bots.learned.model import Model
from passgo.bots.live import buy_bid_build_jail, saved_memory
from passgo.bots.live.debts import raise_plan
from passgo.bots.live.named_terms import Terms
from passgo.bots.live.quoted_prices import Promise
from passgo.bots.live.trader import Trader
from passgo.bots.memory import (
    asks_for,
    note_ask,
    note_move,
    note_offer,
    note_price,
    note_terms,
    refresh_memory,
)
from passgo.bots.profiles import Level, Personality
from passgo.engine import actions as a
from passgo.engine.decisions import Auction, Bill, Buying, Frame, Managing, Proposal, Rolling
from passgo.engine.rules import rulebook
from passgo.engine.rules.rent import oldest_claim
from passgo.engine.rules.trade import sides
from passgo.engine.table import Table
from passgo.playout.actions import SpaceAction, move_of
from passgo.playout.deed_masks import mask_of
from passgo.playout.flat_table import FlatTable, flatten
from passgo.playout.rules.deals import Swap
from passgo.text.phrase import phrase

__all__ = ["Bot", "Choice"]

#: Format 3 only added fields to format 2.
SAVE_FORMAT, _READABLE = 3, (2, 3)
_BY_ASK, _BY_SWAP = ("keys", "given", "asks", "asked_cash"), ("other", "take", "give")


class _Format(msgspec.Struct):
    format: int


class _Saved(_Format, omit_defaults=True):
    memory: saved_memory.Changes
    shortlist: saved_memory.Changes
    managed: bool = False
    auction: tuple[int, int, int] = (0, 0, 0)
    promises: dict[int, Promise] = {}
    plan: list[Choice] = []
    plan_at: tuple[int, Frame | None, int] | None = None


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
        "_auction",
        "_context",
        "_end",
        "_outlook",
        "_plan",
        "_plan_at",
        "_roll",
        "_trader",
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
        context = context_of(seat, level, personality, judged=model is not None)
        context.trades, context.people = trades, mask_of(people)
        context.seed = zlib.crc32(seed.encode(errors="replace"))
        self._seat_with(context, model.outlook() if model and context.model != NO_MODEL else None)

    def _seat_with(self, context: BotContext, outlook: Outlook | None) -> None:
        self._context, self._outlook, self._trader = context, outlook, Trader(context, outlook)
        self._roll = Choice(a.Roll(context.seat), phrase("bot.my_throw"))
        self._end = Choice(a.EndTurn(context.seat), phrase("bot.done"))
        # The turn and deed of the auction that `context.top_bid` is for.
        self._auction = (0, 0)
        # Planned moves in reverse order. `_plan_at` is the turn, decision and cash at the last one.
        self._plan: list[Choice] = []
        self._plan_at: tuple[int, Frame | None, int] = (0, None, 0)

    @property
    def context(self) -> BotContext:
        return self._context

    @property
    def outlook(self) -> Outlook | None:
        return self._outlook

    def decide(self, table: Table) -> Choice:
        """The move for a seat that the game waits on, or that has rent to claim."""
        decision, context = table.stack[-1], self._context
        seat, rolling = context.seat, type(decision) is Rolling
        if table.claims and (rolling or type(decision) is Managing) and oldest_claim(table, seat):
            return Choice(a.Claim(seat), phrase("bot.owed_rent"))
        if rolling and context.managed and table.players[seat].jail is None:
            return self._roll
        if not (choice := self._planned(table)):
            flat = self._flatten(table)
            refresh_memory(context.memory, flat)
            choice, *later = self._think(table, flat, decision)
            self._plan, self._plan_at = (
                later[::-1],
                (table.turns, decision, table.players[seat].cash),
            )
        self._note(table, choice.action)
        return choice

    def name_terms(self, table: Table, asked: a.Offer) -> Terms:
        """What it would take, or pay, for the deeds and cards of an offer that is not yet made."""
        if not self._context.trades:
            return Terms(None, phrase("bot.minding_seat"))
        return self._trader.name_terms(table, self._flatten(table), asked)

    def top_bid(self, flat: FlatTable, deed: int) -> int:
        """Its limit in this turn's auction of a deed, which it works out once."""
        if self._auction != (flat.turns, deed):
            self._auction = (flat.turns, deed)
            self._context.top_bid = policy.top_bid(flat, self._context, self._outlook, deed)
        return self._context.top_bid

    def recall(self, table: Table, action: a.Action) -> None:
        """Remember an earlier move of this seat as if the bot had made it."""
        refresh_memory(self._context.memory, flatten(table))
        self._note(table, action)

    def has_offered(self, offer: a.Offer) -> bool:
        """Whether it has offered that player this swap itself, with as much cash or more."""
        swap = Swap(offer.to, mask_of(offer.take.deeds), mask_of(offer.give.deeds))
        return asks_for(self._context.memory, swap)[1] >= offer.give.cash - offer.take.cash

    def save(self) -> bytes:
        """All that it remembers, as JSON."""
        context = self._context
        memory, shortlist = context.memory, context.shortlist
        listed = dict.fromkeys((*_BY_SWAP, "promise"), shortlist.count)
        saved = _Saved(
            SAVE_FORMAT,
            saved_memory.changes(memory, dict.fromkeys(_BY_ASK, memory.swaps)),
            saved_memory.changes(shortlist, listed),
            context.managed,
            (*self._auction, context.top_bid),
            self._trader.promises,
            self._plan,
            self._plan_at if self._plan else None,
        )
        return msgspec.json.encode(saved)

    def restore(self, data: bytes, table: Table) -> None:
        """Go on from `save`, as if it had never stopped. Another format leaves it fresh."""
        if msgspec.json.decode(data, type=_Format).format not in _READABLE:
            return
        saved, context = msgspec.json.decode(data, type=_Saved), self._context
        saved_memory.apply_changes(context.memory, saved.memory)
        saved_memory.apply_changes(context.shortlist, saved.shortlist)
        context.managed, self._trader.promises = saved.managed, saved.promises
        self._auction, context.top_bid = saved.auction[:2], saved.auction[2]
        if saved.plan_at:
            turn, decision, cash = saved.plan_at
            # `_planned` compares decisions with `is`, so find the equal frame on the stack.
            same = next((frame for frame in reversed(table.stack) if frame == decision), None)
            self._plan, self._plan_at = saved.plan, (turn, same, cash)

    def _flatten(self, table: Table) -> FlatTable:
        return flatten(table)

    def _offer(self, table: Table, flat: FlatTable) -> list[Choice]:
        return self._trader.offer(table, flat)

    def _think(self, table: Table, flat: FlatTable, decision: Frame) -> list[Choice]:
        """One move, or several that follow from one judgement."""
        context = self._context
        if type(decision) is Managing:
            context.managed = True
            return self._manage(table, flat) or [self._end]
        if type(decision) is Rolling:
            jailed = table.players[context.seat].jail is not None
            plan = self._manage(table, flat)
            if plan or not jailed:
                return plan or [self._roll]
            return [buy_bid_build_jail.leave_jail(flat, context, self._outlook)]
        if type(decision) is Buying:
            return buy_bid_build_jail.buy(flat, context, self._outlook, decision.space)
        if type(decision) is Auction:
            return self._bid(table, flat, decision)
        if type(decision) is Proposal:
            if context.trades:
                return [self._trader.answer(table, flat, decision)]
            return [Choice(a.Reject(context.seat), phrase("bot.minding_seat"))]
        assert type(decision) is Bill
        if context.trades and (offer := self._trader.offer(table, flat)):
            return offer
        if raised := raise_plan(table, context.seat, decision.amount):
            why = phrase("bot.least_damage", amount=decision.amount)
            return [Choice(action, why) for action in raised]
        return [
            Choice(a.Bankrupt(context.seat), phrase("bot.cannot_raise", amount=decision.amount))
        ]

    def _planned(self, table: Table) -> Choice | None:
        """The plan's next move, if the last one was played and nothing else has happened."""
        if self._plan:
            turn, decision, cash_before = self._plan_at
            cash, choice = table.players[self._context.seat].cash, self._plan.pop()
            same = table.turns == turn and table.stack[-1] is decision
            if same and cash != cash_before and not rulebook.check(table, choice.action):
                self._plan_at = (turn, decision, cash)
                return choice
        return None

    def _manage(self, table: Table, flat: FlatTable) -> list[Choice]:
        if self._context.trades and (offer := self._offer(table, flat)):
            return offer
        return buy_bid_build_jail.develop(flat, self._context, self._outlook)

    def _bid(self, table: Table, flat: FlatTable, auction: Auction) -> list[Choice]:
        context, lot = self._context, auction.lot
        if not isinstance(lot, int):
            return [buy_bid_build_jail.bid_for_building(flat, context, auction)]
        self.top_bid(flat, lot)
        return buy_bid_build_jail.bid_for_deed(table, flat, context, auction, lot)

    def _note(self, table: Table, action: a.Action) -> None:
        """Remember a move that the bot is about to make."""
        memory, decision = self._context.memory, table.stack[-1]
        if isinstance(action, SpaceAction):
            note_move(memory, move_of(action))
        elif type(action) is a.Bid and type(decision) is Auction and type(decision.lot) is int:
            note_price(memory, decision.lot, action.amount)
        elif type(action) is a.Offer or type(action) is a.Counter or type(action) is a.Accept:
            mine, theirs = sides(table, action)
            swap = Swap(theirs.seat, mask_of(mine.take.deeds), mask_of(mine.give.deeds))
            note = note_terms if type(action) is a.Accept else note_ask
            note(memory, flatten(table), action.seat, swap, mine.give.cash - mine.take.cash)
            memory.spent |= mask_of(mine.lift)
            if type(action) is a.Offer:
                note_offer(memory, swap, mine.give.cash - mine.take.cash, type(decision) is Bill)
