"""The exchanges of deeds that are worth pricing."""

from passgo.bots.bot_context import BotContext
from passgo.bots.heuristic.valuation import SHORT_OF_CASH
from passgo.bots.memory import NEVER, last_dealt, may_ask
from passgo.bots.search.deal_conditions import objection
from passgo.bots.search.shortlist import append
from passgo.bots.search.stalemate import stalemate
from passgo.playout.deed_masks import (
    ALL_SETS,
    RAILROADS,
    SET_AT,
    STREETS,
    UTILITIES,
    DeedMask,
    bits,
    price_of,
    set_numbers,
)
from passgo.playout.flat_table import PRICES, FlatTable, rivals_of
from passgo.playout.rules.deals import Swap

#: With so few deeds left to land on, a bot starts to gather part sets by trade.
_FEW_LEFT = 3


def list_swaps(table: FlatTable, bot: BotContext) -> None:
    """Fill the shortlist, for the rivals whom it may ask now."""
    bot.shortlist.count = 0
    for other in bits(rivals_of(table, bot.seat)):
        if may_ask(bot.memory, table, other, bot.people >> other & 1 == 1):
            list_swaps_with(table, bot, other)


def list_swaps_with(table: FlatTable, bot: BotContext, other: int) -> None:
    seat, style, soft = bot.seat, bot.style, bot.memory.soft[other]
    mine, theirs = table.held[seat], table.held[other]
    shared, split = set_numbers(mine) & set_numbers(theirs), 0
    for number in bits(shared):
        if not ALL_SETS[number] & ~(mine | theirs):
            split |= 1 << number
    stuck = stalemate(table) > 0
    # Only a careless player sells a part of a set for less than it adds to the buyer's.
    hopeful = soft > 0 or (soft > -style.max_low_offers and table.free.bit_count() <= _FEW_LEFT)
    for number in bits(shared):
        wanted, others = ALL_SETS[number], ~(1 << number)
        if split >> number & 1 and (wanted & STREETS or style.tries_wide_swaps):
            _list_purchases(
                table, bot, other, wanted, (shared if style.tries_wide_swaps else split) & others
            )
        elif (hopeful or stuck or style.trades_part_sets) and wanted != UTILITIES:
            _consider(table, bot, Swap(other, wanted & theirs, 0))
            for paid in bits(shared & others if style.trades_part_sets or stuck else 0):
                _consider(table, bot, Swap(other, wanted & theirs, ALL_SETS[paid] & mine))
        if style.sells_spare_deeds:
            _consider(table, bot, Swap(other, 0, wanted & mine))
    pressed = style.targets_poor_rivals and table.cash[other] < SHORT_OF_CASH
    if pressed or (style.tries_wide_swaps and soft >= 0):
        for deed in bits(theirs & ~table.sets[other]):
            if not SET_AT[deed] & mine:
                _consider(table, bot, Swap(other, 1 << deed, 0))
    if style.tries_wide_swaps and soft > 0:
        for deed in bits(mine & ~table.sets[seat]):
            if not SET_AT[deed] & theirs:
                _consider(table, bot, Swap(other, 0, 1 << deed))


def _list_purchases(
    table: FlatTable, bot: BotContext, other: int, wanted: DeedMask, payments: int
) -> None:
    """Ways to pay for the rest of a set: with cash, with parts of other sets, with lone deeds."""
    seat, roams = bot.seat, bot.style.tries_wide_swaps
    take = wanted & table.held[other]
    _consider(table, bot, Swap(other, take, 0))
    my_lone, their_lone = lone_deeds(table, seat, other), lone_deeds(table, other, seat)
    if my_lone and (roams or table.cash[seat] < 2 * price_of(take)):
        _consider(table, bot, Swap(other, take, dearest(my_lone, 2)))
    for number in bits(payments):
        give = ALL_SETS[number] & table.held[seat]
        _consider(table, bot, Swap(other, take, give))
        # Whoever gets the better set may lack the cash to make up for it.
        if (roams or stalemate(table) > 0) and not ALL_SETS[number] & ~give & ~table.held[other]:
            if my_lone & ~give:
                _consider(table, bot, Swap(other, take, give | dearest(my_lone & ~give, 2)))
            if their_lone & ~take:
                _consider(table, bot, Swap(other, take | dearest(their_lone & ~take, 2), give))


def lone_deeds(table: FlatTable, seat: int, other: int) -> DeedMask:
    """A player's deeds that are each alone in their set, and complete nothing for the other."""
    held, lone = table.held[seat], 0
    for deed in bits(held):
        rest = SET_AT[deed] & ~(1 << deed)
        if not rest & held and (rest & ~table.held[other] or not rest & (STREETS | RAILROADS)):
            lone |= 1 << deed
    return lone


def dearest(deeds: DeedMask, count: int) -> DeedMask:
    chosen = 0
    for _ in range(min(count, deeds.bit_count())):
        best = 0
        for deed in bits(deeds & ~chosen):
            if PRICES[deed] >= PRICES[best]:
                best = deed
        chosen |= 1 << best
    return chosen


def _consider(table: FlatTable, bot: BotContext, swap: Swap) -> None:
    new = last_dealt(bot.memory, swap.other, swap.take | swap.give) == NEVER
    if new and not objection(table, bot, swap):
        append(bot.shortlist, swap)
