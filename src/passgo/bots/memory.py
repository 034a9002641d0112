"""What a bot remembers of its own moves. A bot with an empty memory still plays soundly."""

import msgspec

from passgo.bots.holdings import DeedMask, deeds_in, mask_of, price_of
from passgo.engine.actions import (
    Accept,
    Action,
    Build,
    Counter,
    Mortgage,
    Offer,
    Sell,
    SellSet,
    Unmortgage,
)
from passgo.engine.rules.trade import sides
from passgo.engine.table import Table

#: The other player, the deeds that the bot takes, and those that it gives.
Swap = tuple[int, DeedMask, DeedMask]

#: Cash in offers goes in steps of this.
ROUND_SUM = 10
_MOST_ROUNDS_OF_QUIET = 16
_SOFTEST = 4


def opening_price(take: DeedMask, give: DeedMask) -> int:
    """The cash that makes a swap a small gain for someone who goes by printed prices."""
    return ((price_of(take) * 9 // 8 - price_of(give)) // ROUND_SUM + 2) * ROUND_SUM


class SavedMemory(msgspec.Struct, omit_defaults=True):
    """A `Memory` in a form that JSON can hold."""

    turn: int = 0
    raised: DeedMask = 0
    spent: DeedMask = 0
    offers: int = 0
    refusals: int = 0
    refused: list[tuple[Swap, tuple[int, int]]] = []
    dealt: dict[int, tuple[int, int]] = {}
    soft: dict[int, int] = {}
    quiet: dict[int, tuple[int, int]] = {}
    open: tuple[int, Swap, int] | None = None


class Memory:
    __slots__ = (
        "_open",
        "_quiet",
        "_raised",
        "_spent",
        "_turn",
        "dealt",
        "offers",
        "refusals",
        "refused",
        "soft",
    )

    def __init__(self) -> None:
        self._turn = 0
        self._raised = 0
        self._spent = 0
        #: Offers made in the turn of the last move.
        self.offers = 0
        #: Offers turned down since its last deal.
        self.refusals = 0
        #: For each swap that was turned down: the most cash offered with it, and how often.
        self.refused: dict[Swap, tuple[int, int]] = {}
        #: For each deed that it has dealt in: with whom, and in which turn.
        self.dealt: dict[int, tuple[int, int]] = {}
        #: For each player: up when they take an opening price, and down when they refuse one.
        self.soft: dict[int, int] = {}
        # For each player: the turn of the last offer to them, and their refusals in a row.
        self._quiet: dict[int, tuple[int, int]] = {}
        self._open: tuple[int, Swap, int] | None = None

    def save(self) -> SavedMemory:
        return SavedMemory(
            self._turn,
            self._raised,
            self._spent,
            self.offers,
            self.refusals,
            list(self.refused.items()),
            self.dealt,
            self.soft,
            self._quiet,
            self._open,
        )

    def restore(self, saved: SavedMemory) -> None:
        self._turn, self._raised, self._spent = saved.turn, saved.raised, saved.spent
        self.offers, self.refusals, self.refused = saved.offers, saved.refusals, dict(saved.refused)
        self.dealt, self.soft = saved.dealt, saved.soft
        self._quiet, self._open = saved.quiet, saved.open

    def note(self, table: Table, action: Action) -> None:
        """Remember a move that the bot is about to make."""
        if table.turns != self._turn:
            self._turn = table.turns
            self._raised = self._spent = self.offers = 0
        if type(action) is Build or type(action) is Unmortgage:
            self._spent |= 1 << action.space
        elif type(action) is Mortgage or type(action) is Sell or type(action) is SellSet:
            self._raised |= 1 << action.space
        elif type(action) is Offer or type(action) is Counter or type(action) is Accept:
            self.catch_up(table)
            mine, theirs = sides(table, action)
            swap = (theirs.seat, mask_of(mine.take.deeds), mask_of(mine.give.deeds))
            self._open = (action.seat, swap, mine.give.cash - mine.take.cash)
            self._spent |= mask_of(mine.lift)
            if isinstance(action, Offer):
                self.offers += 1
                self._quiet[action.to] = (table.turns, self._quiet.get(action.to, (0, 0))[1])

    def catch_up(self, table: Table) -> None:
        """Work out from the table whether the last offer was accepted, and remember it."""
        if self._open is None:
            return
        seat, swap, cash = self._open
        self._open = None
        other, take, give = swap
        owner = table.owner
        last, refusals = self._quiet.get(other, (-len(owner), 0))
        opening = take and not give and cash <= opening_price(take, give)
        soft = self.soft.get(other, 0)
        if any(owner[d] != other for d in deeds_in(take)) or any(
            owner[d] != seat for d in deeds_in(give)
        ):
            moved = take | give
            self.dealt.update(dict.fromkeys(deeds_in(moved), (other, table.turns)))
            self.refused = {s: r for s, r in self.refused.items() if not (s[1] | s[2]) & moved}
            self._quiet[other] = (last, 0)
            self.refusals = 0
            if opening:
                self.soft[other] = min(_SOFTEST, max(soft, 0) + 2)
        else:
            most, times = self.refused.get(swap, (cash, 0))
            self.refused[swap] = (max(most, cash), times + 1)
            self._quiet[other] = (last, refusals + 1)
            self.refusals += 1
            if opening:
                self.soft[other] = soft - 1

    def raised(self, table: Table) -> DeedMask:
        """The deeds that it has mortgaged or sold from in this turn."""
        return self._raised if table.turns == self._turn else 0

    def spent(self, table: Table) -> DeedMask:
        """The deeds that it has lifted or built on in this turn."""
        return self._spent if table.turns == self._turn else 0

    def offers_in(self, table: Table) -> int:
        return self.offers if table.turns == self._turn else 0

    def may_ask(self, table: Table, other: int, *, person: bool) -> bool:
        """A person gets one offer a round, and each refusal in a row doubles the wait.

        A bot gets more, but a table of them must not spend the game haggling.
        """
        if other not in self._quiet:
            return True
        last, refusals = self._quiet[other]
        if not person and self.soft.get(other, 0) > 0:
            return True
        rounds = min(1 << refusals, _MOST_ROUNDS_OF_QUIET) if person else min(refusals - 1, 4)
        return table.turns - last >= rounds * len(table.players)

    def last_dealt(self, other: int, deeds: DeedMask) -> int | None:
        """The latest turn in which any of these deeds passed between the bot and that player."""
        latest = None
        for deed in deeds_in(deeds):
            if (deal := self.dealt.get(deed)) and deal[0] == other:
                latest = max(deal[1], latest or 0)
        return latest
