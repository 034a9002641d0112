"""The terms on which a bot will deal. Cash is what the bot pays: negative if it is paid."""

from math import floor

from passgo.bots.bot_context import NO_MODEL, BotContext, reserve
from passgo.bots.heuristic.expected_rent import lap_cost
from passgo.bots.heuristic.valuation import ENOUGH_HOUSES
from passgo.bots.learned.evaluator import Outlook, add_position, begin, judge
from passgo.bots.memory import ROUND_SUM, core_of, last_dealt
from passgo.bots.search.gain_by_price import FINE, MOST_CASH, Curve, my_limit
from passgo.bots.search.stalemate import concession, stalemate, urgency
from passgo.bots.search.swap_gains import add_deal, blend, by_own_heuristics, is_set_for_set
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
from passgo.playout.flat_table import PRICES, FlatTable
from passgo.playout.moves import transfer_fees
from passgo.playout.rules.deals import Swap
from passgo.playout.set_earnings import potential

#: Reasons to refuse that no price outweighs.
NO_OBJECTION, GUARDS_SET, POORER_SET, JUST_TRADED = range(4)
#: For this many rounds it sends no deed back, and sells none for less than it paid.
_ROUNDS_KEPT = 10
#: A deed that others of its set could join is dearer by this factor, both to buy and to sell.
_JOINING = 1.5
#: It pays no more for a set than the set would earn in this many of a rival's turns.
_MOST_TURNS = 22
#: What a full `concession` adds to the most that it pays.
_STRETCH = 1000


def objection(table: FlatTable, bot: BotContext, swap: Swap) -> int:
    other, take, give = swap
    if bot.style.guards_sets and give and concession(table, bot.seat, swap) < 1:
        theirs = completed(table.held[other], give, take)
        mine = completed(table.held[bot.seat], take, give)
        if theirs and not (mine & STREETS if theirs & STREETS else mine):
            return GUARDS_SET
        if potential(mine) < bot.style.min_set_ratio * min(1.0, 2 - stalemate(table)) * potential(
            theirs
        ):
            return POORER_SET
    if table.turns - last_dealt(bot.memory, other, take | give) < _ROUNDS_KEPT * table.seats:
        return JUST_TRADED
    return NO_OBJECTION


def lowball(given: DeedMask, received: DeedMask) -> int:
    """The cash under which giving those deeds for the others is a lowball. It may be negative."""
    return mortgage_value(given) - price_of(received)


def asking_floor(table: FlatTable, bot: BotContext, deeds: DeedMask) -> int:
    """The least cash for which it sells deeds outright: what they cost, less their mortgages."""
    total, memory = 0, bot.memory
    for deed in bits(deeds):
        price = PRICES[deed] - MORTGAGE[deed] * (table.mortgaged >> deed & 1)
        if table.turns - memory.paid_in[deed] < _ROUNDS_KEPT * table.seats:
            price = max(price, memory.paid[deed])
        total += price
    return total


def spendable(table: FlatTable, bot: BotContext, swap: Swap) -> int:
    """A bot pays down to its reserve, and dips into that for a set."""
    seat, kept = bot.seat, reserve(table, bot.style, bot.seat)
    if completed(table.held[seat], swap.take, swap.give) & STREETS:
        kept //= 2
    if table.built_sets and bot.style.lap_rent_reserve:
        kept += int(bot.style.lap_rent_reserve * lap_cost(table, seat))
    cash = table.cash[seat] - transfer_fees(table, swap.take)
    return min(cash, max(0, cash - max(kept, table.owed[seat])))


def _max_buying_price(table: FlatTable, bot: BotContext, swap: Swap) -> int:
    """The cash cap: a multiple of the printed prices, plus what any set that it gains can earn."""
    mine, theirs = table.held[bot.seat], table.held[swap.other]
    sets = completed(mine, swap.take, swap.give) & STREETS | swap.take & table.all_sets
    turns = _MOST_TURNS * min(1.0, (1 + table.houses) / (1 + ENOUGH_HOUSES))
    total = potential(sets) * turns - price_of(swap.take & table.mortgaged) * 0.55
    for deed in bits(swap.take):
        joins = SET_AT[deed] & (mine | theirs) & ~(1 << deed)
        total += (
            PRICES[deed] * bot.style.max_buy_factor * (_JOINING if joins else 1.0) + 2 * ROUND_SUM
        )
    if not sets:
        # Stop spare deeds from bypassing the cash cap.
        total -= bot.style.spare_deed_factor * price_of(swap.give & ~table.mortgaged)
    return round_down(total)


def _max_asking_price(table: FlatTable, bot: BotContext, swap: Swap) -> float:
    """The cash for which it always sells deeds that make or break no set."""
    if completed(table.held[swap.other], swap.give) or swap.give & table.all_sets:
        return MOST_CASH
    total = _STRETCH * max(0.0, -concession(table, bot.seat, swap))
    for deed in bits(swap.give):
        sought = SET_AT[deed] & ~table.free & ~(1 << deed)
        total += (PRICES[deed] * bot.style.max_ask_factor + 100) * (_JOINING if sought else 1.0)
    return total


def ceiling(table: FlatTable, bot: BotContext, swap: Swap) -> int:
    """The most cash that could go with a swap, whatever it gains."""
    stretch = round_down(_STRETCH * max(0.0, concession(table, bot.seat, swap)))
    most = min(spendable(table, bot, swap), _max_buying_price(table, bot, swap) + stretch)
    makes_set = completed(table.held[bot.seat], swap.take, swap.give) & STREETS
    if swap.give and not (bot.style.adds_cash_for_set and makes_set):
        most = min(most, -lowball(swap.give, swap.take))
        if bot.style.avoids_blunders and not swap.take:
            most = min(most, -asking_floor(table, bot, swap.give))
    return most


def margin(table: FlatTable, bot: BotContext, swap: Swap) -> float:
    """What it wants on top of a fair price, in case it has misjudged the deeds."""
    style, price = bot.style, price_of(swap.take | swap.give)
    if is_set_for_set(table, bot.seat, swap):
        core = core_of(table, bot.seat, swap)
        core_price = price_of(core.take | core.give)
        doubt = style.set_swap_margin * core_price + style.price_margin * (price - core_price)
    else:
        doubt = style.price_margin * price
    haste = max(urgency(table, bot.seat, swap), concession(table, bot.seat, swap))
    return (style.deal_margin + doubt) * (1 - haste / 2)


def eased(table: FlatTable, seat: int, swap: Swap, share: float) -> float:
    """The share of the other side's gain that it demands, lowered in a stalemate."""
    conceded = min(1.0, max(0.0, concession(table, seat, swap)))
    return share * (1 - 0.3 * urgency(table, seat, swap)) * (1 - conceded)


def past_deals_share(table: FlatTable, bot: BotContext, other: int) -> float:
    """A player who makes many deals gets ahead, so each costs more until a stalemate."""
    return bot.style.share_per_past_deal * bot.memory.deals[other] * max(0.0, 1 - stalemate(table))


def round_down(cash: float) -> int:
    return floor(cash / ROUND_SUM) * ROUND_SUM


def weigh(table: FlatTable, bot: BotContext, outlook: Outlook | None, swap: Swap) -> Curve:
    """Both sides' gains over the range of prices."""
    curve = bot.shortlist.curves[0]
    by_own_heuristics(table, bot, swap, curve, FINE)
    if outlook is not None:  # noqa: SIM102
        if bot.model != NO_MODEL:
            begin(outlook, bot.model)
            add_position(outlook, table)
            add_deal(table, bot.seat, swap, curve, outlook)
            judge(outlook)
            blend(table, bot, swap, curve, outlook, 1)
    return curve


def price(table: FlatTable, bot: BotContext, outlook: Outlook | None, swap: Swap) -> int:
    """The most cash that it accepts with a swap. The other side may be unable to pay that."""
    curve = weigh(table, bot, outlook, swap)
    share = eased(
        table,
        bot.seat,
        swap,
        bot.style.accept_gain_share + past_deals_share(table, bot, swap.other),
    )
    limit = my_limit(curve, share) - margin(table, bot, swap)
    if not swap.give:
        # The bank would pay more than this for the deeds.
        limit = max(limit, mortgage_value(swap.take & ~table.mortgaged) - ROUND_SUM, 0.0)
    elif not swap.take:
        limit = max(limit, -_max_asking_price(table, bot, swap))
    return min(round_down(limit), ceiling(table, bot, swap))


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
