"""Looking for a deal, and choosing the cash to offer with it."""

from math import sqrt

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
from passgo.bots.search import terms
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
from passgo.playout.moves import transfer_fees
from passgo.playout.rules.deals import Swap
from passgo.playout.table import FlatTable

MOST_OFFERS_A_TURN = 3
NO_SWAP = Swap(NOBODY, 0, 0)
#: A repeated offer is better by at least this much.
_LEAST_RAISE = 2 * ROUND_SUM
#: Each refusal of a sort of swap leaves this much of the hope in the next, down to where it stops
#: trying low prices.
_FADING, _LEAST_HOPE = 0.7, 0.1
#: From this round on little changes, so a look that finds nothing doubles the wait for the next.
_SETTLED = 30
#: Its own offers harden by this share of what its answers do.
_HARDER_OFFERS = 0.4
#: The cash that even a naive player is expected to keep.
_FLOAT = 100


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
            cash, promise = _ask(table, bot, swap, terms.weigh(table, bot, outlook, swap))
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
        if bot.model != NO_MODEL and bot.style.extras and is_set_for_set(table, bot.seat, swap):
            wider = extend(table, bot, None, outlook, swap)
            if wider != swap:
                more, better = _ask(table, bot, wider, terms.weigh(table, bot, outlook, wider))
                if better > promise:
                    return wider, more
    return swap, cash


def deeds_to_look_at(table: FlatTable, bot: BotContext) -> DeedMask:
    """All when a look is due. Between looks, the sets in which a deed has changed hands."""
    shortlist, moved, touched = bot.shortlist, 0, 0
    if table.turns >= shortlist.next_look:
        return ALL_DEEDS
    # One deal may open the way to another.
    if bot.style.alert or shortlist.looked_in == table.turns:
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
    shortlist, rounds = bot.shortlist, float(bot.style.look_rounds)
    list_swaps(table, bot)
    keep_those_with(shortlist, deeds)
    keep_some(shortlist, bot.style.attention, table.turns)
    curve = shortlist.curves[0]
    for at in range(shortlist.count):
        swap = swap_at(shortlist, at)
        shortlist.promise[at] = NO_DEAL
        if past_asks(bot.memory, table, bot.seat, swap)[0] < MOST_ASKS:
            by_own_heuristics(table, bot, swap, curve, COARSE)
            shortlist.promise[at] = _ask(table, bot, swap, curve)[1]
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
    while shortlist.count and shortlist.promise[shortlist.count - 1] < -bot.style.long_shot:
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
        shortlist.promise[at] = _ask(table, bot, swap, curve)[1]


def _ask(table: FlatTable, bot: BotContext, swap: Swap, curve: Curve) -> tuple[int, float]:
    """The cash to offer and its promise. With no offer, that is minus the dollars it is off by.

    It tries what would tempt someone who goes by printed prices, then a casual player, and then
    one like itself. It skips the first two with a player who keeps refusing them.
    """
    seat, style, memory, (other, take, give) = bot.seat, bot.style, bot.memory, swap
    (asks, last_cash), doubt = past_asks(memory, table, seat, swap), terms.margin(table, bot, swap)
    least = max(transfer_fees(table, give) - table.cash[other], last_cash + _LEAST_RAISE)
    if take:
        least = max(least, terms.lowball(take, give))
    share = style.offer_share + _HARDER_OFFERS * terms.hardened(table, bot, other)
    limit = my_limit(curve, terms.eased(table, seat, swap, share))
    limit -= doubt * style.offer_doubt
    most = min(terms.round_down(limit), terms.ceiling(table, bot, swap))
    if asks >= MOST_ASKS or least > most:
        return 0, NO_DEAL if asks >= MOST_ASKS else float(most - least)

    their_share = terms.eased(table, seat, swap, style.share)
    fair = their_limit(curve, their_share) + doubt
    soft, sort = memory.soft[other], sort_of(table, seat, swap)
    hope = pow(_FADING, float(memory.spurned[other * SORTS + sort]))
    opening = max(opening_price(swap), min(0, _FLOAT - table.cash[other]))
    naive = soft > 0 or (soft > -style.haggles and not give)
    if naive and not asks and least <= opening < min(fair, most + 1):
        return opening, my_gain(curve, opening) * (1.0 if soft > 0 else _FADING * hope)
    if style.haggles and hope > _LEAST_HOPE and (style.roams or sort != NO_SET):
        casual = terms.round_down((opening + min(fair, most)) / 2)
        if style.roams:
            casual = casual_price(table, bot, swap)
        cash = max(least, casual + (asks > 0) * _LEAST_RAISE)
        if cash <= most and (cash < fair or asks) and (asks < MOST_ASKS - 1 or cash >= fair):
            return cash, my_gain(curve, cash) * hope
    # The last ask is kept for when the game has eased both sides' prices enough.
    if fair > most + style.long_shot * hope * (MOST_ASKS - 1 - asks):
        return 0, most - fair
    wanted = fair + (most - fair) * asks / (2 * MOST_ASKS)
    cash = min(most, max(least, -terms.round_down(-wanted)))
    return cash, max(1e-3, my_gain(curve, cash) * sqrt(hope))
