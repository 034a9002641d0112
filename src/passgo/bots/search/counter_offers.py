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
    asks, last_cash = past_asks(bot.memory, table, bot.seat, swap)
    if asks >= MOST_ASKS or price <= last_cash:
        return False
    return is_payable(table, bot.seat, swap, price)
