"""Looking for a deal, and choosing the cash to offer with it."""

from math import sqrt
from typing import NamedTuple

from passgo.bots.bot_context import NO_MODEL, BotContext
from passgo.bots.learned.evaluator import Outlook, add_position, begin, judge
from passgo.bots.memory import (
    MOST_ASKS,
    NO_SET,
    NOBODY,
    ROUND_SUM,
    SORTS,
    may_ask,
    opening_price,
    past_asks,
    sort_of,
)
from passgo.bots.search import deal_conditions
from passgo.bots.search.candidate_swaps import list_swaps
from passgo.bots.search.extra_deeds import NO_DEAL, casual_price, extend
from passgo.bots.search.gain_by_price import COARSE, Curve, my_gain, my_limit, their_limit
from passgo.bots.search.shortlist import (
    MOST_JUDGED,
    keep_best,
    keep_some,
    keep_those_with,
    most_promising,
    swap_at,
)
from passgo.bots.search.swap_gains import add_deal, blend, by_own_heuristics, is_set_for_set
from passgo.playout.deed_masks import ALL_DEEDS, SET_AT, DeedMask, bits
from passgo.playout.flat_table import FlatTable
from passgo.playout.moves import transfer_fees
from passgo.playout.rules.deals import Swap

MOST_OFFERS_A_TURN = 3
NO_SWAP = Swap(NOBODY, 0, 0)
#: A repeated offer is better by at least this much.
_LEAST_RAISE = 2 * ROUND_SUM
#: Each refusal multiplies the hope for that sort of swap by `_FADING`. Under `_LEAST_HOPE` it
#: stops trying low prices.
_FADING, _LEAST_HOPE = 0.7, 0.1
#: From this round on little changes, so a look that finds nothing doubles the wait for the next.
_SETTLED = 30
#: Past deals count this much in its own offers, and in full in its answers.
_HARDER_OFFERS = 0.4
#: The cash that even a naive player is expected to keep.
_THEIR_RESERVE = 100


class _Prices(NamedTuple):
    """Cash that the bot would pay with one swap."""

    least: int
    most: int
    #: What a player like itself would ask.
    fair: float
    #: What would tempt a player who goes by printed prices.
    opening: int


def next_offer(table: FlatTable, bot: BotContext, outlook: Outlook | None) -> tuple[Swap, int]:
    """A swap and its cash, or `NO_SWAP`."""
    shortlist = bot.shortlist
    if bot.memory.offers >= MOST_OFFERS_A_TURN:
        return NO_SWAP, 0
    deeds = deeds_to_look_at(table, bot)
    if deeds:
        _look(table, bot, outlook, deeds)
    while shortlist.count and shortlist.looked_in == table.turns:
        at = most_promising(shortlist, 0)
        if shortlist.promise[at] <= 0:
            shortlist.count = 0
            break
        swap, shortlist.promise[at] = swap_at(shortlist, at), 0.0
        if may_ask(bot.memory, table, swap.other, bot.people >> swap.other & 1 == 1):
            cash, promise = _choose_cash(
                table, bot, swap, deal_conditions.weigh(table, bot, outlook, swap)
            )
            if promise > 0:
                # If this is refused, it may be worth a better offer.
                shortlist.promise[at] = promise / 2
                return _with_extras(table, bot, outlook, swap, cash, promise)
    return NO_SWAP, 0


def _with_extras(
    table: FlatTable,
    bot: BotContext,
    outlook: Outlook | None,
    swap: Swap,
    cash: int,
    promise: float,
) -> tuple[Swap, int]:
    if outlook is not None:  # noqa: SIM102
        if (
            bot.model != NO_MODEL
            and bot.style.max_extra_deeds
            and is_set_for_set(table, bot.seat, swap)
        ):
            wider = extend(table, bot, None, outlook, swap)
            if wider != swap:
                more, better = _choose_cash(
                    table, bot, wider, deal_conditions.weigh(table, bot, outlook, wider)
                )
                if better > promise:
                    return wider, more
    return swap, cash


def deeds_to_look_at(table: FlatTable, bot: BotContext) -> DeedMask:
    """All when a look is due. Between looks, the sets in which a deed has changed hands."""
    shortlist, moved, touched = bot.shortlist, 0, 0
    if table.turns >= shortlist.next_look:
        return ALL_DEEDS
    # One deal may open the way to another.
    if bot.style.looks_on_transfer or shortlist.looked_in == table.turns:
        for seat in range(table.seats):
            moved |= shortlist.held[seat] ^ table.held[seat]
        for deed in bits(moved):
            touched |= SET_AT[deed]
    return touched


def note_look(table: FlatTable, bot: BotContext, rounds: float) -> None:
    shortlist, later = bot.shortlist, table.turns + max(1, int(rounds * table.playing))
    due = table.turns >= shortlist.next_look
    shortlist.next_look = later if due else min(later, shortlist.next_look)
    shortlist.looked_in = table.turns
    for seat in range(table.seats):
        shortlist.held[seat] = table.held[seat]


def _look(table: FlatTable, bot: BotContext, outlook: Outlook | None, deeds: DeedMask) -> None:
    shortlist, rounds = bot.shortlist, float(bot.style.rounds_between_looks)
    list_swaps(table, bot)
    keep_those_with(shortlist, deeds)
    keep_some(shortlist, bot.style.max_swaps_priced, table.turns)
    curve = shortlist.curves[0]
    for at in range(shortlist.count):
        swap = swap_at(shortlist, at)
        shortlist.promise[at] = NO_DEAL
        if past_asks(bot.memory, table, bot.seat, swap)[0] < MOST_ASKS:
            by_own_heuristics(table, bot, swap, curve, COARSE)
            shortlist.promise[at] = _choose_cash(table, bot, swap, curve)[1]
    keep_best(shortlist, MOST_JUDGED)
    if outlook is not None:  # noqa: SIM102
        if bot.model != NO_MODEL and shortlist.count:
            _judge_shortlist(table, bot, outlook)
    if shortlist.count and shortlist.promise[most_promising(shortlist, 0)] > 0:
        rounds = min(rounds, 1.0 + bot.memory.refusals // MOST_ASKS)
    elif table.turns > _SETTLED * table.seats:
        rounds *= 2
    note_look(table, bot, rounds)


def _judge_shortlist(table: FlatTable, bot: BotContext, outlook: Outlook) -> None:
    shortlist = bot.shortlist
    while shortlist.count and shortlist.promise[shortlist.count - 1] < -bot.style.max_price_gap:
        shortlist.count -= 1
    if not shortlist.count:
        return
    begin(outlook, bot.model)
    add_position(outlook, table)
    for at in range(shortlist.count):
        by_own_heuristics(table, bot, swap_at(shortlist, at), shortlist.curves[at], COARSE)
        add_deal(table, bot.seat, swap_at(shortlist, at), shortlist.curves[at], outlook)
    judge(outlook)
    for at in range(shortlist.count):
        swap, curve = swap_at(shortlist, at), shortlist.curves[at]
        blend(table, bot, swap, curve, outlook, 1 + at * COARSE)
        shortlist.promise[at] = _choose_cash(table, bot, swap, curve)[1]


def _choose_cash(table: FlatTable, bot: BotContext, swap: Swap, curve: Curve) -> tuple[int, float]:
    """The cash to offer, and a score: the gain times the hope that the offer is taken.

    It tries an opening price, then a casual player's price, and last a fair one. With no deal
    possible, the score is minus the price gap.
    """
    asks, last_cash = past_asks(bot.memory, table, bot.seat, swap)
    if asks >= MOST_ASKS:
        return 0, NO_DEAL
    prices = _price_range(table, bot, swap, curve, last_cash)
    if prices.least > prices.most:
        return 0, float(prices.most - prices.least)

    sort = sort_of(table, bot.seat, swap)
    hope = pow(_FADING, float(bot.memory.spurned[swap.other * SORTS + sort]))
    if not asks and _tries_opening_price(bot, swap, prices):
        has_taken_one = bot.memory.soft[swap.other] > 0
        gain = my_gain(curve, prices.opening)
        return prices.opening, gain * (1.0 if has_taken_one else _FADING * hope)

    worth_haggling = bot.style.tries_wide_swaps or sort != NO_SET
    if bot.style.max_low_offers and hope > _LEAST_HOPE and worth_haggling:
        cash = _casual_cash(table, bot, swap, prices, asks)
        if _suits_this_ask(cash, prices, asks):
            return cash, my_gain(curve, cash) * hope
    return _fair_offer(bot, curve, prices, asks, hope)


def _price_range(
    table: FlatTable, bot: BotContext, swap: Swap, curve: Curve, last_cash: int
) -> _Prices:
    seat, style, (other, take, give) = bot.seat, bot.style, swap
    least = max(transfer_fees(table, give) - table.cash[other], last_cash + _LEAST_RAISE)
    if take:
        least = max(least, deal_conditions.lowball(take, give))

    margin = deal_conditions.margin(table, bot, swap)
    share = style.offer_gain_share + _HARDER_OFFERS * deal_conditions.past_deals_share(
        table, bot, other
    )
    limit = my_limit(curve, deal_conditions.eased(table, seat, swap, share))
    limit -= margin * style.offer_margin_factor
    most = min(deal_conditions.round_down(limit), deal_conditions.ceiling(table, bot, swap))

    fair = (
        their_limit(curve, deal_conditions.eased(table, seat, swap, style.accept_gain_share))
        + margin
    )
    opening = max(opening_price(swap), min(0, _THEIR_RESERVE - table.cash[other]))
    return _Prices(least, most, fair, opening)


def _tries_opening_price(bot: BotContext, swap: Swap, prices: _Prices) -> bool:
    """With a player who has taken one, or in a plain purchase until they have refused too many."""
    soft = bot.memory.soft[swap.other]
    may_take_it = soft > 0 or (soft > -bot.style.max_low_offers and not swap.give)
    return may_take_it and prices.least <= prices.opening < min(prices.fair, prices.most + 1)


def _casual_cash(table: FlatTable, bot: BotContext, swap: Swap, prices: _Prices, asks: int) -> int:
    if bot.style.tries_wide_swaps:
        cash = casual_price(table, bot, swap)
    else:
        cash = deal_conditions.round_down((prices.opening + min(prices.fair, prices.most)) / 2)
    return max(prices.least, cash + (_LEAST_RAISE if asks else 0))


def _suits_this_ask(cash: int, prices: _Prices, asks: int) -> bool:
    """The first ask must be under the fair price, and the last must not be."""
    if cash > prices.most:
        return False
    return asks < MOST_ASKS - 1 if cash < prices.fair else asks > 0


def _fair_offer(
    bot: BotContext, curve: Curve, prices: _Prices, asks: int, hope: float
) -> tuple[int, float]:
    least, most, fair = prices.least, prices.most, prices.fair
    # The gap that it tolerates shrinks to nothing, to save the last ask for when it can succeed.
    if fair > most + bot.style.max_price_gap * hope * (MOST_ASKS - 1 - asks):
        return 0, most - fair
    # Each repeat gives the other side more of the surplus.
    wanted = fair + (most - fair) * asks / (2 * MOST_ASKS)
    cash = min(most, max(least, -deal_conditions.round_down(-wanted)))
    return cash, max(1e-3, my_gain(curve, cash) * sqrt(hope))
