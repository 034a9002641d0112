"""What a deal is worth to each side, and the cash that makes it fair."""

from msgspec.structs import replace

from passgo.bots.bot_context import BotContext
from passgo.bots.heuristic.valuation import Valuation
from passgo.bots.holdings import STREETS, DeedMask, completed, deeds_in, price_of
from passgo.bots.memory import ROUND_SUM, Swap
from passgo.engine.actions import Goods
from passgo.engine.board import LIFT, MORTGAGE
from passgo.engine.rules.mortgage import transfer_fees
from passgo.engine.table import Table

#: From this round on a game counts as stuck, and fully so this many rounds later.
_STUCK_FROM, _STUCK_OVER = 25, 40


def stalemate(table: Table) -> float:
    """0 in a young game, rising to 1 and on to 2 as it drags."""
    rounds = table.turns / len(table.players)
    return 0 if rounds <= _STUCK_FROM else min(2, (rounds - _STUCK_FROM) / _STUCK_OVER)


class Deal:
    """A swap between `seat` and another. Cash is what `seat` pays: negative if it is paid."""

    __slots__ = ("_margin", "_rivalry", "give", "mine", "other", "seat", "take", "theirs")

    def __init__(self, valuation: Valuation, seat: int, swap: Swap) -> None:
        table, style = valuation.table, valuation.style
        self.seat = seat
        self.other, self.take, self.give = other, take, give = swap
        self.mine = valuation.stake(seat, take, give)
        self.theirs = valuation.stake(other, give, take)
        self._rivalry = valuation.rivalry
        self._margin = style.margin
        if ease := stalemate(table):
            held = valuation.holdings.held
            if (completed(held[seat], take, give) | completed(held[other], give, take)) & STREETS:
                self._rivalry *= 1 - 0.25 * ease
            self._margin *= max(0, 1 - ease)

    def my_gain(self, cash: int) -> float:
        """By how many dollars the deal beats the least that `seat` would take."""
        gain = self.mine.gain(-cash) - self._rivalry * self.theirs.gain(cash)
        return gain / (1 + self._rivalry) - self._margin

    def their_gain(self, cash: int) -> float:
        """`my_gain` for the other side, assuming that they value deals as this bot does."""
        gain = self.theirs.gain(cash) - self._rivalry * self.mine.gain(-cash)
        return gain / (1 + self._rivalry) - self._margin

    def their_price(self, least: int, most: int) -> int | None:
        """The least cash in that range that the other side should take."""
        low, high = -(-least // ROUND_SUM), most // ROUND_SUM
        if low > high or self.their_gain(high * ROUND_SUM) < 0:
            return None
        while low < high:
            middle = (low + high) // 2
            if self.their_gain(middle * ROUND_SUM) < 0:
                low = middle + 1
            else:
                high = middle
        return high * ROUND_SUM

    def my_price(self, least: int, most: int) -> int | None:
        """The most cash in that range that `seat` would pay."""
        price = self._mirrored().their_price(-most, -least)
        return None if price is None else -price

    def _mirrored(self) -> "Deal":
        mirror = object.__new__(Deal)
        mirror.mine, mirror.theirs = self.theirs, self.mine
        mirror._rivalry, mirror._margin = self._rivalry, self._margin
        return mirror


def least_for(given: DeedMask, received: DeedMask) -> int:
    """The cash under which giving those deeds for the others is a lowball. It may be negative."""
    return price_of(given) // 2 - price_of(received) if given else -price_of(received) * 100


def gives_monopoly(context: BotContext, table: Table, swap: Swap) -> bool:
    """Whether a swap completes a set of the other side's, and none as good of the bot's."""
    other, take, give = swap
    held = context.holdings(table).held
    theirs, mine = completed(held[other], give, take), completed(held[context.seat], take, give)
    return not mine & STREETS if theirs & STREETS else bool(theirs) and not mine


def most_to_pay(context: BotContext, valuation: Valuation, swap: Swap) -> int:
    """A bot pays down to its reserve, and dips into that for a set."""
    seat, table, (_, take, give) = context.seat, valuation.table, swap
    reserve = context.reserve(table)
    if completed(valuation.holdings.held[seat], take, give) & STREETS:
        reserve //= 2
    cash = valuation.cash_after_fees(seat, take)
    return min(cash, max(0, cash - max(reserve, table.owed(seat))))


def terms(
    context: BotContext, table: Table, swap: Swap, cash: int
) -> tuple[Goods, Goods, tuple[int, ...]]:
    """What the bot gives, takes and lifts."""
    _, take, give = swap
    return (
        Goods(max(cash, 0), deeds_in(give)),
        Goods(max(-cash, 0), deeds_in(take)),
        lifts(context, table, swap, cash),
    )


def lifts(context: BotContext, table: Table, swap: Swap, cash: int) -> tuple[int, ...]:
    """The mortgages to lift in the deal, which saves paying their interest twice."""
    _, take, give = swap
    mortgaged = [deed for deed in deeds_in(take) if table.mortgaged[deed]]
    if not mortgaged:
        return ()
    sets = completed(context.holdings(table).held[context.seat], take, give)
    spare = (
        table.players[context.seat].cash - cash - context.reserve(table) - table.owed(context.seat)
    )
    spare -= transfer_fees(table, mortgaged)
    lifted = []
    for deed in mortgaged:
        if spare >= (MORTGAGE[deed] if sets >> deed & 1 else LIFT[deed] + 4 * context.style.slack):
            spare -= MORTGAGE[deed]
            lifted.append(deed)
    return tuple(lifted)


def with_cash(give: Goods, take: Goods, cash: int) -> tuple[Goods, Goods]:
    """The same goods, with the giver paying `cash`."""
    return replace(give, cash=max(cash, 0)), replace(take, cash=max(-cash, 0))
