"""Searching the bundles of deeds: a cheap filter over many, and a closer look at the best."""

from passgo.bots.bot_context import BotContext
from passgo.bots.learned.evaluator import Outlook
from passgo.bots.search.appraisal import GLANCE, LOOK, appraise
from passgo.bots.search.candidate_swaps import consider, searches_widely
from passgo.bots.search.rival_prices import is_hunting, widening_gap
from passgo.bots.search.shortlist import NO_DEAL, Shortlist, append, keep_best, put, swap_at
from passgo.bots.search.swap_gains import forget_no_deal, is_set_for_set
from passgo.playout.deed_masks import ALL_SETS, DeedMask, bits, set_numbers
from passgo.playout.flat_table import FlatTable
from passgo.playout.rules.deals import Swap

#: More deeds must add this many dollars, or they would only clutter the offer.
_WORTH_ADDING = 20
#: Deeds that take this much off a swap's score are not tried with it again.
_HOPELESS = 150
#: It tries adding deeds to at least this many of the best swaps, if they are with a rival it hunts.
_WIDENED_IN_A_HUNT = 3


def search(table: FlatTable, bot: BotContext, outlook: Outlook | None) -> None:
    """Score the shortlist's swaps, and add wider forms of the best."""
    shortlist, style = bot.shortlist, bot.style
    forget_no_deal(bot)
    _glance(table, bot, outlook, shortlist)
    _look_closer(table, bot, outlook, shortlist, style.max_swaps_judged)
    for at in range(min(shortlist.count, max(style.max_swaps_widened, _WIDENED_IN_A_HUNT))):
        other = shortlist.other[at]
        if at >= style.max_swaps_widened and not is_hunting(table, bot, other):
            continue
        # With a rival who asks much, more deeds are only a way to close a gap.
        needed = shortlist.promise[at] <= 0 or searches_widely(bot, other)
        if needed and shortlist.promise[at] > -widening_gap(table, bot, other):
            swap, promise = _widen(
                table, bot, outlook, swap_at(shortlist, at), shortlist.promise[at]
            )
            if swap != swap_at(shortlist, at):
                append(shortlist, swap)
                put(shortlist, shortlist.count - 1, swap, promise)


def _glance(table: FlatTable, bot: BotContext, outlook: Outlook | None, swaps: Shortlist) -> None:
    for at in range(swaps.count):
        swaps.promise[at] = appraise(table, bot, outlook, swap_at(swaps, at), GLANCE)[1]


def _look_closer(
    table: FlatTable, bot: BotContext, outlook: Outlook | None, swaps: Shortlist, most: int
) -> None:
    """Keep so many, best first. Judge in full those that the filter could only guess at."""
    keep_best(swaps, most)
    style = bot.style
    if style.judgement == style.first_judgement:
        return
    for at in range(swaps.count):
        if swaps.promise[at] < -style.max_price_gap:
            swaps.promise[at] = NO_DEAL
        elif bot.rivals[bot.shortlist.pricing[swaps.other[at]]].judgement > style.first_judgement:
            swaps.promise[at] = appraise(table, bot, outlook, swap_at(swaps, at), LOOK)[1]
    keep_best(swaps, most)


def _widen(
    table: FlatTable, bot: BotContext, outlook: Outlook | None, swap: Swap, promise: float
) -> tuple[Swap, float]:
    """Add a deed, or one side's part of a set, for as long as that helps."""
    wider, mine, theirs = bot.work.wider, table.held[bot.seat], table.held[swap.other]
    loose = (mine | theirs) & ~table.all_sets
    wide = searches_widely(bot, swap.other)
    if not wide and not is_set_for_set(table, bot.seat, swap):
        return swap, promise
    for _ in range(bot.style.max_extra_deeds if wide else 1):
        loose &= ~(swap.take | swap.give)
        wider.count = 0
        for number in bits(set_numbers(loose)):
            whole = ALL_SETS[number]
            if not whole & swap.give:
                _list_with(table, bot, swap, whole & loose & theirs)
            if not whole & swap.take:
                _list_with(table, bot, swap, whole & loose & mine)
        _glance(table, bot, outlook, wider)
        loose = _promising_deeds(wider)
        _look_closer(table, bot, outlook, wider, bot.style.max_extras_judged)
        if not wider.count or wider.promise[0] < promise + _WORTH_ADDING:
            break
        swap, promise = swap_at(wider, 0), wider.promise[0]
    return swap, promise


def _list_with(table: FlatTable, bot: BotContext, swap: Swap, part: DeedMask) -> None:
    """The swap with all of one side's part of a set, and with each deed of it."""
    if part:
        _list_one(table, bot, swap, part)
    if part.bit_count() > 1 and bot.style.splits_parts:
        for deed in bits(part):
            _list_one(table, bot, swap, 1 << deed)


def _list_one(table: FlatTable, bot: BotContext, swap: Swap, deeds: DeedMask) -> None:
    mine = table.held[bot.seat]
    wider = Swap(swap.other, swap.take | deeds & ~mine, swap.give | deeds & mine)
    consider(table, bot, bot.work.wider, wider)


def _promising_deeds(swaps: Shortlist) -> DeedMask:
    best, deeds = NO_DEAL / 2, 0
    for at in range(swaps.count):
        best = max(best, swaps.promise[at])
    for at in range(swaps.count):
        if swaps.promise[at] > best - _HOPELESS:
            deeds |= swaps.take[at] | swaps.give[at]
    return deeds
