"""Guessing what a rival would take for a swap.

A bot is not told who its rivals are. It knows a few ways to price a deal, and takes each rival to
use the one that has foretold their answers best.
"""

from passgo.bots.bot_context import BotContext
from passgo.bots.memory import ROUND_SUM, has_just_offered, opening_price, past_asks
from passgo.bots.profiles import (
    AS_CASUAL,
    AS_NORMAL,
    AS_PRINTED,
    AS_SMARTEST,
    AS_WARY,
    BY_MODEL,
    PRICINGS,
)
from passgo.bots.search import deal_conditions
from passgo.bots.search.deal_conditions import round_down
from passgo.bots.search.gain_by_price import COARSE, MOST_CASH, their_limit
from passgo.bots.search.swap_gains import as_seen_by, by_heuristics, set_prices
from passgo.playout.deed_masks import bits
from passgo.playout.flat_table import FlatTable
from passgo.playout.moves import transfer_fees
from passgo.playout.rules.deals import Swap, most_with_debt

#: The price of a swap that they would not make at all.
NO_PRICE = MOST_CASH
#: The cash that a casual player is expected to keep, and the gain that they want.
_THEIR_RESERVE, _THEIR_MARGIN = 100, 45
_MOST_TIE_BREAK = 100
#: Replaces a style's `max_widening_gap` with a rival whom the bot hunts.
_WIDENING_GAP_IN_A_HUNT = 350.0


def likeliest_pricing(table: FlatTable, bot: BotContext, other: int) -> int:
    """Of the ways that the bot knows, the one with the fewest misses."""
    best, lowest = AS_PRINTED, 1 << 30
    for pricing in bits(bot.style.known_pricings):
        rank = _doubt(table, bot, other, pricing) * _MOST_TIE_BREAK + _tie_break(
            table, bot, pricing
        )
        if rank < lowest:
            best, lowest = pricing, rank
    return best


def _doubt(table: FlatTable, bot: BotContext, other: int, pricing: int) -> int:
    """In half misses."""
    doubt, person = 2 * bot.memory.misses[other * PRICINGS + pricing], bot.people >> other & 1
    if person and AS_CASUAL < pricing < AS_SMARTEST:
        # A person has no bot's formula, and little patience for being sounded out.
        doubt += 3
    if bot.shortlist.second_guess:
        # A guess that allows no deal is never proved wrong, so softer ones get another chance.
        if pricing >= AS_WARY:
            return doubt + 3
        if person or _misses_of_bots(table, bot, pricing) < table.playing:
            return doubt
        return doubt + 4
    if pricing < AS_WARY and not person and not bot.memory.deals[other]:
        # The bots at a table are often alike, and each guess costs a search and an offer.
        return doubt + min(1, _misses_of_bots(table, bot, pricing))
    return doubt


def _misses_of_bots(table: FlatTable, bot: BotContext, pricing: int) -> int:
    misses = 0
    for seat in bits((1 << table.seats) - 1 & ~bot.people):
        misses += bot.memory.misses[seat * PRICINGS + pricing]
    return misses


def _tie_break(table: FlatTable, bot: BotContext, pricing: int) -> int:
    """Softest first. Among the hard ones: by how they have done with all bots, and then in turn."""
    if pricing >= AS_WARY:
        in_turn = pricing - AS_WARY == table.turns // table.seats % (PRICINGS - AS_WARY)
        misses = _misses_of_bots(table, bot, pricing)
        return min(2 * misses + (0 if in_turn else 1), _MOST_TIE_BREAK - 2)
    # The model often asks less than these two, so Smartest leaves them for `sound_out` to try.
    return _MOST_TIE_BREAK - 1 if pricing >= AS_NORMAL and bot.style.judgement == BY_MODEL else 0


def is_hunting(table: FlatTable, bot: BotContext, other: int) -> bool:
    """Whether it searches harder with this rival. Deals are scarce between two who judge alike."""
    if not bot.style.hunts_mispricing:
        return False
    if bot.people >> other & 1:
        return bot.memory.misses[other * PRICINGS + AS_SMARTEST] > 0
    return _misses_of_bots(table, bot, AS_SMARTEST) > 0


def widening_gap(table: FlatTable, bot: BotContext, other: int) -> float:
    return _WIDENING_GAP_IN_A_HUNT if is_hunting(table, bot, other) else bot.style.max_widening_gap


def would_object(table: FlatTable, bot: BotContext, pricing: int, swap: Swap) -> bool:
    theirs = Swap(bot.seat, swap.give, swap.take)
    return deal_conditions.objection_of(table, bot.rivals[pricing], swap.other, theirs) != 0


def least_price(table: FlatTable, bot: BotContext, pricing: int, swap: Swap) -> int:
    """Under this they would refuse whatever they gained. It is quick to work out."""
    if pricing == AS_PRINTED:
        return opening_price(swap)
    if pricing == AS_CASUAL:
        return transfer_fees(table, swap.give) - table.cash[swap.other]
    style, theirs = bot.rivals[pricing], Swap(bot.seat, swap.give, swap.take)
    return -deal_conditions.capped(
        table, style, bot.memory, swap.other, theirs, MOST_CASH, False, 0
    )


def rival_price(table: FlatTable, bot: BotContext, pricing: int, swap: Swap, judgement: int) -> int:
    """The least cash that they would take. The swap's gains must be in the workspace."""
    other, take, give = swap
    theirs, style = Swap(bot.seat, give, take), bot.rivals[pricing]
    if pricing > AS_CASUAL:
        curve = as_seen_by(table, bot, style, swap, judgement, False)
        share = deal_conditions.gain_share(
            table, style, other, theirs, bot.memory.deals[other], False
        )
        fair = -their_limit(curve, share)
        return -deal_conditions.answer_at(table, style, bot.memory, other, theirs, fair)
    price = opening_price(swap) if pricing == AS_PRINTED else _casual_limit(table, bot, swap)
    spare = table.cash[other] - transfer_fees(table, give)
    price = max(price, -round_down(min(spare, max(0, spare - _THEIR_RESERVE))))
    if table.owed[other]:
        price = max(price, -most_with_debt(table, other, theirs))
    return max(price, deal_conditions.lowball(take, give)) if take else price


def _casual_limit(table: FlatTable, bot: BotContext, swap: Swap) -> int:
    """For a player who knows what sets earn, but thinks little of parts of them."""
    curve, style = bot.work.curve, bot.rivals[AS_CASUAL]
    set_prices(table, bot.seat, swap, curve, COARSE, 0)
    by_heuristics(table, style, bot.casual_worths, bot.seat, swap, curve)
    rivalry = style.rival_gain_weight / (table.playing - 1)
    for point in range(COARSE):
        curve.theirs[point] -= rivalry * curve.mine[point]
    return -round_down(-their_limit(curve, 0.0) - _THEIR_MARGIN)


def sound_out(table: FlatTable, bot: BotContext, swap: Swap, cash: int) -> int:
    """The cash to offer with a swap that has just been studied. It notes each way's price.

    An offer that is taken does not show that less would have done. So a first offer to a bot is
    at the lowest price of the ways that have foretold their answers as well as its guess.
    """
    memory, other, known = bot.memory, swap.other, bot.style.known_pricings
    first, guess = other * PRICINGS, bot.shortlist.pricing[other]
    is_new = past_asks(memory, table, bot.seat, swap, False)[0] == 0
    for pricing in bits(known):
        price, judgement = NO_PRICE, min(bot.rivals[pricing].judgement, bot.style.judgement)
        if not would_object(table, bot, pricing, swap):
            price = rival_price(table, bot, pricing, swap, judgement)
        memory.open_prices[pricing] = price
        as_likely = memory.misses[first + pricing] <= memory.misses[first + guess]
        if is_new and as_likely and pricing >= AS_NORMAL and not bot.people >> other & 1:
            cash = min(cash, price)
    memory.open_takers = 0
    for pricing in bits(known):
        if memory.open_prices[pricing] <= cash:
            memory.open_takers |= 1 << pricing
    return cash


def learn_from_counter(bot: BotContext, swap: Swap, cash: int) -> None:
    """A counter names the rival's price, and so shows which ways of pricing are not theirs."""
    memory = bot.memory
    if not has_just_offered(memory, swap):
        return
    nearest = NO_PRICE
    for pricing in bits(bot.style.known_pricings):
        nearest = min(nearest, abs(memory.open_prices[pricing] - cash))
    for pricing in bits(bot.style.known_pricings):
        at = swap.other * PRICINGS + pricing
        if abs(memory.open_prices[pricing] - cash) > nearest + ROUND_SUM:
            memory.misses[at] += 1
