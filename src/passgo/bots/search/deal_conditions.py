"""The terms on which a bot will deal. Cash is what the bot pays: negative if it is paid.

Functions that take a style and a seat also serve to work out what a rival would ask. `offering`
says that the terms are the bot's own, in which it gives more ground than in an answer.
"""

from math import floor

from passgo.bots.bot_context import BotContext, reserve
from passgo.bots.heuristic.expected_rent import lap_cost
from passgo.bots.heuristic.valuation import ENOUGH_HOUSES
from passgo.bots.learned.evaluator import Outlook
from passgo.bots.memory import (
    MOST_DEBT_OFFERS,
    ROUND_SUM,
    Memory,
    core_of,
    has_just_offered,
    last_dealt,
)
from passgo.bots.profiles import BY_HEURISTICS, Style
from passgo.bots.search.gain_by_price import FINE, MOST_CASH, Curve, gains_at, my_limit
from passgo.bots.search.stalemate import conceded, concession, stalemate, urgency
from passgo.bots.search.swap_gains import (
    as_seen_by,
    by_chances,
    by_own_heuristics,
    forget_no_deal,
    is_set_for_set,
)
from passgo.engine.board import LIFT, MORTGAGE
from passgo.playout.deed_masks import (
    SET_AT,
    STREETS,
    DeedMask,
    bits,
    completed,
    mortgage_value,
    price_of,
)
from passgo.playout.flat_table import PRICES, FlatTable, is_ruined, rivals_of, worth
from passgo.playout.moves import transfer_fees
from passgo.playout.rules.deals import Swap, most_with_debt
from passgo.playout.set_earnings import potential

#: Reasons to refuse that no price outweighs.
NO_OBJECTION, GUARDS_SET, POORER_SET, JUST_TRADED, INHERITS = range(5)
#: For this many rounds it sends no deed back, and sells none for less than it paid.
_ROUNDS_KEPT = 10
#: A deed that others of its set could join is dearer by this factor, both to buy and to sell.
_JOINING = 1.5
#: It pays no more for a set than the set would earn in this many of a rival's turns.
_MOST_TURNS = 22
#: What a full concession adds to the most that it pays.
_STRETCH = 1000
#: After so many refusals in a row, a deal with that player is likely only on their terms.
_STUBBORN = 2
#: Past deals count this much in its own offers, and in full in its answers.
_PAST_DEALS_IN_OFFERS = 0.4


def objection(table: FlatTable, bot: BotContext, swap: Swap) -> int:
    found = objection_of(table, bot.style, bot.seat, swap)
    if found:
        return found
    last = last_dealt(bot.memory, swap.other, swap.take | swap.give)
    return JUST_TRADED if table.turns - last < _ROUNDS_KEPT * table.seats else NO_OBJECTION


def objection_of(table: FlatTable, style: Style, seat: int, swap: Swap) -> int:
    """Those that need no memory."""
    other, take, give = swap
    # Any cash that rescues a debtor only buys what the creditor is about to be given.
    if table.creditor == seat and style.avoids_blunders and is_ruined(table, other):
        return INHERITS
    if not style.guards_sets or not give:
        return NO_OBJECTION
    theirs = completed(table.held[other], give, take)
    if not theirs:
        return NO_OBJECTION
    mine = completed(table.held[seat], take, give)
    if not (mine & STREETS if theirs & STREETS else mine):
        return GUARDS_SET if concession(table, seat, swap) < style.guards_until else NO_OBJECTION
    if potential(mine) < style.min_set_ratio * min(1.0, 2 - stalemate(table)) * potential(theirs):
        return POORER_SET
    return NO_OBJECTION


def lowball(given: DeedMask, received: DeedMask) -> int:
    """The cash under which giving those deeds for the others is a lowball. It may be negative."""
    return mortgage_value(given) - price_of(received)


def _asking_floor(table: FlatTable, memory: Memory, deeds: DeedMask) -> int:
    """The least cash for which it sells deeds outright: what they cost, less their mortgages."""
    total = 0
    for deed in bits(deeds):
        price = PRICES[deed] - MORTGAGE[deed] * (table.mortgaged >> deed & 1)
        if table.turns - memory.paid_in[deed] < _ROUNDS_KEPT * table.seats:
            price = max(price, memory.paid[deed])
        total += price
    return total


def spendable(table: FlatTable, style: Style, seat: int, swap: Swap, loans: int) -> int:
    """A bot pays down to its reserve, and dips into that for a set."""
    kept = reserve(table, style, seat)
    if completed(table.held[seat], swap.take, swap.give) & STREETS:
        kept //= 2
    if table.built_sets and style.lap_rent_reserve:
        kept += int(style.lap_rent_reserve * lap_cost(table, seat))
    cash = table.cash[seat] + loans - transfer_fees(table, swap.take)
    return min(cash, max(0, cash - max(kept, table.owed[seat])))


def _max_buying_price(table: FlatTable, style: Style, seat: int, swap: Swap, offering: bool) -> int:
    """The cash cap: a multiple of the printed prices, plus what any set that it gains can earn."""
    mine, theirs = table.held[seat], table.held[swap.other]
    sets = completed(mine, swap.take, swap.give) & STREETS | swap.take & table.all_sets
    turns = _MOST_TURNS * min(1.0, (1 + table.houses) / (1 + ENOUGH_HOUSES))
    total = potential(sets) * turns - price_of(swap.take & table.mortgaged) * 0.55
    factor = style.max_buy_factor + style.offer_buy_factor * offering
    for deed in bits(swap.take):
        joins = SET_AT[deed] & (mine | theirs) & ~(1 << deed)
        total += PRICES[deed] * factor * (_JOINING if joins else 1.0) + 2 * ROUND_SUM
    if not sets:
        # Stop spare deeds from bypassing the cash cap.
        total -= style.spare_deed_factor * price_of(swap.give & ~table.mortgaged)
    stretch = _STRETCH * max(0.0, conceded(table, style, seat, swap, offering))
    return round_down(total) + round_down(stretch)


def _max_asking_price(table: FlatTable, style: Style, seat: int, swap: Swap) -> float:
    """The cash for which it always sells deeds that make or break no set."""
    if completed(table.held[swap.other], swap.give) or swap.give & table.all_sets:
        return MOST_CASH
    total = _STRETCH * max(0.0, -conceded(table, style, seat, swap, False))
    for deed in bits(swap.give):
        sought = SET_AT[deed] & ~table.free & ~(1 << deed)
        total += (PRICES[deed] * style.max_ask_factor + 100) * (_JOINING if sought else 1.0)
    return total


def capped(
    table: FlatTable,
    style: Style,
    memory: Memory,
    seat: int,
    swap: Swap,
    most: int,
    offering: bool,
    loans: int,
) -> int:
    """`most`, or less if that much cash could never go with the swap, whatever it gained."""
    if swap.give:
        makes_set = completed(table.held[seat], swap.take, swap.give) & STREETS
        if not (style.adds_cash_for_set and makes_set):
            most = min(most, -lowball(swap.give, swap.take))
        if style.avoids_blunders and not swap.take and not is_ruined(table, seat):
            most = min(most, -_asking_floor(table, memory, swap.give))
    if table.owed[seat]:
        most = min(most, round_down(most_with_debt(table, seat, swap)))
    if swap.take or most > 0:
        most = min(most, _max_buying_price(table, style, seat, swap, offering))
    if most > -transfer_fees(table, swap.take):
        most = min(most, spendable(table, style, seat, swap, loans))
    return most


def ceiling(table: FlatTable, bot: BotContext, swap: Swap) -> int:
    """The most cash that it could accept with a swap."""
    return capped(table, bot.style, bot.memory, bot.seat, swap, MOST_CASH, False, 0)


def margin(table: FlatTable, style: Style, seat: int, swap: Swap, offering: bool) -> float:
    """What it wants on top of a fair price, in case it has misjudged the deeds."""
    price = price_of(swap.take | swap.give)
    if is_set_for_set(table, seat, swap):
        core = core_of(table, seat, swap)
        core_price = price_of(core.take | core.give)
        doubt = style.set_swap_margin * core_price + style.price_margin * (price - core_price)
    else:
        doubt = style.price_margin * price
    haste = min(2.0, max(urgency(table, seat, swap), conceded(table, style, seat, swap, offering)))
    whole = (style.deal_margin + doubt) * (1 - haste / 2)
    return whole * style.offer_margin_factor if offering else whole


def gain_share(
    table: FlatTable, style: Style, seat: int, swap: Swap, deals: int, offering: bool
) -> float:
    """The share of the other side's gain that it demands, after so many `deals` with them.

    A player who makes many deals gets ahead, so each costs more. A stalemate lowers the share.
    """
    past = style.share_per_past_deal * deals * max(0.0, 1 - stalemate(table))
    share = style.accept_gain_share + past
    if offering:
        share = style.offer_gain_share + _PAST_DEALS_IN_OFFERS * past
    given_up = min(1.0, max(0.0, conceded(table, style, seat, swap, offering)))
    return share * (1 - 0.3 * urgency(table, seat, swap)) * (1 - given_up)


def round_down(cash: float) -> int:
    return floor(cash / ROUND_SUM) * ROUND_SUM


def answer_at(
    table: FlatTable, style: Style, memory: Memory, seat: int, swap: Swap, fair: float
) -> int:
    """The most cash that it accepts, if its gain is just its `gain_share` at the `fair` price."""
    limit = fair - margin(table, style, seat, swap, False)
    if not swap.give:
        # The bank would pay more than this for the deeds.
        limit = max(limit, mortgage_value(swap.take & ~table.mortgaged) - ROUND_SUM, 0.0)
    elif not swap.take:
        limit = max(limit, -_max_asking_price(table, style, seat, swap))
    return capped(table, style, memory, seat, swap, round_down(limit), False, 0)


def weigh(table: FlatTable, bot: BotContext, outlook: Outlook | None, swap: Swap) -> Curve:
    """Both sides' gains over the range of prices."""
    curve, judgement = by_own_heuristics(table, bot, swap, FINE), bot.style.judgement
    if judgement == BY_HEURISTICS:
        return curve
    forget_no_deal(bot)
    by_chances(table, bot, outlook, swap, judgement)
    return as_seen_by(table, bot, bot.style, swap, judgement, False)


def price(table: FlatTable, bot: BotContext, outlook: Outlook | None, swap: Swap) -> int:
    """The most cash that it accepts with a swap. The other side may be unable to pay that."""
    seat, style, memory = bot.seat, bot.style, bot.memory
    if is_ruined(table, seat):
        return capped(table, style, memory, seat, swap, _rescue_price(table, bot, swap), False, 0)
    curve, deals = weigh(table, bot, outlook, swap), memory.deals[swap.other]
    share = gain_share(table, style, seat, swap, deals, False)
    if memory.refused[swap.other] >= _STUBBORN:
        share *= style.share_when_refused
    if not has_just_offered(memory, swap):
        return answer_at(table, style, memory, seat, swap, my_limit(curve, share))
    # The bot chose these deeds itself, so a counter cannot be a trap, and its offer still stands.
    share += style.counter_easing * (gain_share(table, style, seat, swap, deals, True) - share)
    offered = min(memory.offer_cash, table.cash[seat] - transfer_fees(table, swap.take))
    if style.counter_give:
        raised = offered + round_down(style.counter_give * gains_at(curve, offered)[0])
        offered = max(offered, capped(table, style, memory, seat, swap, raised, True, 0))
    return max(offered, answer_at(table, style, memory, seat, swap, my_limit(curve, share)))


def _rescue_price(table: FlatTable, bot: BotContext, swap: Swap) -> int:
    """A ruined bot holds to what it asked, unless no other buyer is left. More deeds cost more."""
    seat, memory = bot.seat, bot.memory
    if not memory.debt_offers:
        return price_of(swap.take) - _asking_floor(table, memory, swap.give)
    extra = swap.give & ~memory.offer_give
    asked = memory.offer_cash - _asking_floor(table, memory, extra)
    if extra:
        return asked
    if memory.debt_offers < MOST_DEBT_OFFERS:
        for other in bits(possible_rescuers(table, seat)):
            if memory.offered_in[other] != memory.turn:
                return asked
    return MOST_CASH


def possible_rescuers(table: FlatTable, seat: int) -> int:
    """A bit for each rival, the creditor aside, who has more cash than a ruined debtor lacks."""
    rescuers, short = 0, table.owed[seat] - worth(table, seat)
    for other in bits(rivals_of(table, seat)):
        if other != table.creditor and table.cash[other] > short:
            rescuers |= 1 << other
    return rescuers


def lifts(table: FlatTable, bot: BotContext, swap: Swap, cash: int) -> DeedMask:
    """The mortgages to lift in the deal, which saves paying their interest twice."""
    seat, mortgaged = bot.seat, swap.take & table.mortgaged
    if not mortgaged:
        return 0
    sets, lifted = completed(table.held[seat], swap.take, swap.give), 0
    spare = table.cash[seat] - cash - reserve(table, bot.style, seat)
    spare -= transfer_fees(table, mortgaged)
    for deed in bits(mortgaged):
        if spare >= (
            MORTGAGE[deed] if sets >> deed & 1 else LIFT[deed] + 4 * bot.style.cash_before_lifting
        ):
            spare -= MORTGAGE[deed]
            lifted |= 1 << deed
    return lifted
