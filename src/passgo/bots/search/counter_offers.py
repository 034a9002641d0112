"""Whether an offer that falls short is close enough to counter."""

from passgo.bots.bot_context import BotContext
from passgo.bots.memory import MOST_ASKS, past_asks
from passgo.playout.deed_masks import price_of
from passgo.playout.flat_table import FlatTable
from passgo.playout.rules.deals import Swap, is_payable

_MOST_COUNTERS = 2


def will_counter(
    table: FlatTable, bot: BotContext, swap: Swap, cash: int, price: int, counters: int
) -> bool:
    """`cash` is what the offer asks of the bot, and `price` the most that it accepts."""
    close = max(60.0, 0.5 * max(abs(price), price_of(swap.take | swap.give)))
    if not bot.style.makes_counters or counters >= _MOST_COUNTERS or not 0 < cash - price <= close:
        return False
    person = bot.people >> swap.other & 1 == 1
    asks, last_cash = past_asks(bot.memory, table, bot.seat, swap, person)
    # A bot seldom takes a counter, so with one it keeps its last ask for an offer of its own.
    if asks >= (MOST_ASKS if person else MOST_ASKS - 1) or price <= last_cash:
        return False
    return is_payable(table, bot.seat, swap, price)
