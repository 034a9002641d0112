"""Whether to sit in jail."""

from passgo.bots.bot_context import BotContext
from passgo.bots.heuristic.expected_rent import income_lost_in_jail, lap_cost
from passgo.engine.board import JAIL_FINE
from passgo.playout.flat_table import FlatTable

SHELTER, NO_FINE, USE_CARD, PAY_FINE = range(4)


def loses_rent(table: FlatTable, seat: int) -> bool:
    """Whether jail costs clearly more rent than it saves."""
    return income_lost_in_jail(table, seat) > lap_cost(table, seat) + JAIL_FINE


def way_out(table: FlatTable, bot: BotContext) -> int:
    seat, style = bot.seat, bot.style
    forfeit = income_lost_in_jail(table, seat)
    # Deeds are going to others, and it may buy none until it has reached GO.
    hurried = table.first_lap[seat] and table.free != 0
    if lap_cost(table, seat) - forfeit >= style.stay_in_jail_rent and not hurried:
        return SHELTER
    if table.cards[seat]:
        return USE_CARD
    kept = 0.0 if loses_rent(table, seat) else style.reserve / 2
    return PAY_FINE if table.cash[seat] >= JAIL_FINE + kept + table.owed[seat] else NO_FINE
