"""The exchanges of deeds that are worth pricing."""

from passgo.bots.bot_context import BotContext
from passgo.bots.heuristic.valuation import SHORT_OF_CASH
from passgo.bots.memory import NEVER, last_dealt
from passgo.bots.profiles import AS_CASUAL, AS_WARY
from passgo.bots.search.deal_conditions import objection_of
from passgo.bots.search.rival_prices import is_hunting
from passgo.bots.search.shortlist import Shortlist, append
from passgo.bots.search.stalemate import CROWD, stalemate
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
from passgo.playout.flat_table import PRICES, FlatTable, worth
from passgo.playout.rules.deals import Swap

#: With so few deeds left to land on, a bot starts to gather part sets by trade.
_FEW_LEFT = 3


def searches_widely(bot: BotContext, other: int) -> bool:
    """Wide swaps seldom suit a rival who asks much, and are most of what a search costs."""
    if bot.style.wide_with_everyone:
        return True
    pricing = bot.shortlist.pricing[other]
    if pricing <= AS_CASUAL and not bot.memory.deals[other]:
        # Those are only the first guesses, which most rivals soon prove wrong.
        return False
    return bool(bot.style.tries_wide_swaps) and pricing < AS_WARY and not bot.shortlist.second_guess


def list_swaps_with(table: FlatTable, bot: BotContext, other: int) -> None:
    seat, style, soft = bot.seat, bot.style, bot.memory.soft[other]
    mine, theirs = table.held[seat], table.held[other]
    shared, split = set_numbers(mine) & set_numbers(theirs), 0
    for number in bits(shared):
        if not ALL_SETS[number] & ~(mine | theirs):
            split |= 1 << number
    stuck, wide = stalemate(table) > 0, searches_widely(bot, other)
    unlike = bot.rivals[bot.shortlist.pricing[other]].judgement != style.judgement
    gathers = style.trades_part_sets > 0 or (style.gathers_from_others and unlike)
    # A bot that concedes little to buyers must end a crowd's stalemate as a seller.
    breaks_deadlock = stuck and table.playing >= CROWD and style.answer_concession < 1
    # Only a careless player sells a part of a set for less than it adds to the buyer's.
    hopeful = soft > 0 or (
        bot.shortlist.pricing[other] <= AS_CASUAL
        and soft > -style.max_low_offers
        and table.free.bit_count() <= _FEW_LEFT
    )
    for number in bits(shared):
        wanted, others = ALL_SETS[number], ~(1 << number)
        if split >> number & 1 and (wanted & STREETS or wide):
            _list_purchases(table, bot, other, wanted, (shared if wide else split) & others)
        elif (hopeful or stuck or gathers) and wanted != UTILITIES:
            if hopeful or wide or table.playing >= CROWD or gathers:
                _consider(table, bot, Swap(other, wanted & theirs, 0))
            for paid in bits(shared & others if gathers or stuck else 0):
                _consider(table, bot, Swap(other, wanted & theirs, ALL_SETS[paid] & mine))
        if style.sells_spare_deeds or breaks_deadlock:
            _consider(table, bot, Swap(other, 0, wanted & mine))
    pressed = style.targets_poor_rivals and table.cash[other] < SHORT_OF_CASH
    is_bot = not bot.people >> other & 1
    roams = is_bot and (style.tries_lone_deeds or is_hunting(table, bot, other))
    if pressed or roams or (wide and soft >= 0):
        for deed in bits(theirs & ~table.sets[other]):
            if not SET_AT[deed] & mine:
                _consider(table, bot, Swap(other, 1 << deed, 0))
    if roams or (wide and soft > 0):
        for deed in bits(mine & ~table.sets[seat]):
            if not SET_AT[deed] & theirs:
                _consider(table, bot, Swap(other, 0, 1 << deed))


def _list_purchases(
    table: FlatTable, bot: BotContext, other: int, wanted: DeedMask, payments: int
) -> None:
    """Ways to pay for the rest of a set: with cash, with parts of other sets, with lone deeds."""
    seat, roams = bot.seat, searches_widely(bot, other)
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


def list_sales(table: FlatTable, bot: BotContext, other: int) -> None:
    """For a debtor: its part of each set that the rival collects. If it is ruined, all else too."""
    seat = bot.seat
    bare, short = table.held[seat] & ~table.built_sets, table.owed[seat] - worth(table, seat)
    if table.cash[other] <= max(short, 0):
        return
    numbers = set_numbers(bare) & (-1 if short > 0 else set_numbers(table.held[other]))
    for number in bits(numbers):
        _consider(table, bot, Swap(other, 0, ALL_SETS[number] & bare))
    if short > 0 and numbers.bit_count() > 1:
        _consider(table, bot, Swap(other, 0, bare))
        lone = lone_deeds(table, seat, other) & bare
        if 1 < lone.bit_count() < bare.bit_count():
            _consider(table, bot, Swap(other, 0, lone))


def _consider(table: FlatTable, bot: BotContext, swap: Swap) -> None:
    consider(table, bot, bot.shortlist, swap)


def consider(table: FlatTable, bot: BotContext, swaps: Shortlist, swap: Swap) -> None:
    """List a swap, unless the bot objects to it or has dealt in its deeds with that player."""
    if objection_of(table, bot.style, bot.seat, swap):
        return
    deeds = swap.take | swap.give
    if not bot.memory.deals[swap.other] or last_dealt(bot.memory, swap.other, deeds) == NEVER:
        append(swaps, swap)
