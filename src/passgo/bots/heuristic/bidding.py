"""Buying from the bank: at the printed price, or at auction."""

from math import sqrt

from passgo.bots.bot_context import BotContext, reserve, seeded_noise
from passgo.bots.heuristic.building import RETURNS
from passgo.bots.heuristic.expected_rent import coming_rate
from passgo.bots.heuristic.raising_cash import cheapest_mortgage
from passgo.bots.heuristic.valuation import stake, value, worths_at
from passgo.bots.profiles import Style
from passgo.engine.board import MORTGAGE, SIZE
from passgo.playout import moves
from passgo.playout.deed_masks import SET_AT, DeedMask, bits, mortgage_value, set_numbers
from passgo.playout.flat_table import (
    BANK,
    HOUSE_PRICES,
    PRICES,
    FlatTable,
    rivals_of,
    spare_deeds,
    worth,
)
from passgo.playout.rules.buildings import takes_piece

#: The least by which a jump bid beats the one before.
_JUMP = 20
#: The dearest deed that a personality risks at auction for the fun of it.
_CHEAP = 220
#: No deed is worth more.
_DEAREST = 4096.0
#: The rivals' turns over which the bank's last building is expected to pay for itself.
_PAYBACK = 25


def completes(table: FlatTable, seat: int, deed: int) -> bool:
    return SET_AT[deed] & ~table.held[seat] == 1 << deed


def deeds_to_mortgage(table: FlatTable, bot: BotContext, deed: int) -> DeedMask:
    """The deeds that a bot could mortgage to pay for another."""
    kept = bot.memory.spent | (SET_AT[deed] if completes(table, bot.seat, deed) else 0)
    return spare_deeds(table, bot.seat) & ~kept


def max_payment(table: FlatTable, bot: BotContext, deed: int) -> int:
    """All that it could pay for a deed."""
    return (
        table.cash[bot.seat]
        - table.owed[bot.seat]
        + mortgage_value(deeds_to_mortgage(table, bot, deed))
    )


def borrow(table: FlatTable, bot: BotContext, deed: int, amount: int) -> None:
    """Mortgage until it has `amount`, which must be within its `max_payment`."""
    while table.cash[bot.seat] < amount:
        need = amount - table.cash[bot.seat]
        moves.mortgage(table, cheapest_mortgage(table, deeds_to_mortgage(table, bot, deed), need))


def budget(table: FlatTable, bot: BotContext, style: Style, deed: int) -> int:
    """The most that a bot can spare. A deed that decides a set is worth a mortgage or two."""
    seat = bot.seat
    kept = reserve(table, style, seat)
    if style.avoids_blunders:
        for holder in bits(table.seats_in):
            if completes(table, holder, deed) and (holder == seat or style.blocking_share):
                return max_payment(table, bot, deed)
    return (
        table.cash[seat]
        - kept
        + (mortgage_value(deeds_to_mortgage(table, bot, deed))) * (style.mortgages_to_buy > 0)
    )


def max_rival_bid(table: FlatTable, seat: int, deed: int, rivals: int) -> int:
    """The most that a rival could bid, with mortgages. For a set they might sell buildings too."""
    most, decisive = 0, decides_set(table, deed)
    for rival in bits(rivals & ~(1 << seat)):
        loans = mortgage_value(table.held[rival] & ~table.mortgaged & ~table.built_sets)
        most = max(most, worth(table, rival) if decisive else table.cash[rival] + loans)
    return most


def decides_set(table: FlatTable, deed: int) -> bool:
    for seat in bits(table.seats_in):  # noqa: SIM110
        if completes(table, seat, deed):
            return True
    return False


def goes_cheap(table: FlatTable, bot: BotContext, deed: int) -> bool:
    """Whether rivals are too poor to bid a deed up to its price."""
    if not table.rules.auctions or not table.rules.first_bid:
        return False
    share = (
        min(bot.style.poor_rivals_share, 0.9)
        if decides_set(table, deed)
        else bot.style.poor_rivals_share
    )
    return max_rival_bid(table, bot.seat, deed, table.seats_in) < share * PRICES[deed]


def prefers_auction(table: FlatTable, bot: BotContext, deed: int) -> bool:
    """Whether a personality that likes auctions wants one for a cheap deed that nobody needs."""
    if not bot.style.auctioned_share or not table.rules.auctions or not table.rules.first_bid:
        return False
    if PRICES[deed] > _CHEAP:
        return False
    fancy = (seeded_noise(table, bot, SIZE + deed) + 1) / 2
    if SET_AT[deed] & ~table.free or fancy >= bot.style.auctioned_share:
        return False
    # Having declined, it will not bid over the price. So it keeps a deed that it values higher.
    return top_bid(table, bot, bot.style, deed) <= PRICES[deed]


def break_even(table: FlatTable, bot: BotContext, style: Style, seat: int, deed: int) -> float:
    """The payment at which a deed brings a player no gain. Paying leaves less to build with."""
    worths, number = worths_at(table, bot.worths), set_numbers(1 << deed)
    cash = float(table.cash[seat])
    before = value(stake(table, style, worths, seat, number), worths, cash)
    moves.hand_over(table, 1 << deed, seat)
    after = stake(table, style, worths, seat, number)
    moves.hand_over(table, 1 << deed, BANK)
    low, high = 0.0, _DEAREST
    while high - low > 2:
        middle = (low + high) / 2
        if value(after, worths, cash - middle) < before:
            high = middle
        else:
            low = middle
    return low


def top_bid(table: FlatTable, bot: BotContext, style: Style, deed: int) -> int:
    """The most that a bot of this style would pay for a deed at auction."""
    seat, price, most = bot.seat, PRICES[deed], budget(table, bot, style, deed)
    if most <= 0:
        return 0
    limit = break_even(table, bot, style, seat, deed)
    if not table.held[seat] & SET_AT[deed]:
        limit = min(limit, price) * style.no_set_bid_factor
    if style.blocking_share or style.bid_up_share:
        for rival in bits(rivals_of(table, seat)):
            if completes(table, rival, deed):
                theirs = break_even(table, bot, style, rival, deed)
                limit += style.blocking_share * max(0, theirs - price) / sqrt(table.playing - 1)
                limit = max(limit, style.bid_up_share * min(theirs, table.cash[rival]))
    if style.bid_up_share:
        most = max(most, table.cash[seat] - reserve(table, style, seat) // 4)
    if style.bid_noise:
        limit *= 1 + style.bid_noise * seeded_noise(table, bot, deed)
    return min(most, int(limit * style.bid_factor))


def without_blunders(table: FlatTable, bot: BotContext, deed: int, limit: int) -> int:
    """A top bid: at least the mortgage value, at most a declined price, and affordable."""
    seat = bot.seat
    if bot.style.avoids_blunders:
        # A deed bought under its mortgage value can be mortgaged at once for a profit.
        borrows = limit > table.cash[seat]
        limit = max(limit, MORTGAGE[deed] if borrows else min(MORTGAGE[deed], table.cash[seat]))
    declined = table.turn == seat and table.at[seat] == deed and not table.rules.auction_all
    return min(limit, PRICES[deed] if declined else limit, max_payment(table, bot, deed))


def bid_for_deed(
    table: FlatTable, bot: BotContext, deed: int, high: int, least: int, rivals: int
) -> int:
    """The next bid, after any mortgages for it, where `least` is within the bot's `top_bid`.

    `rivals` are those who may still bid.
    """
    seat, style, step, limit = bot.seat, bot.style, table.rules.bid_step, bot.top_bid
    borrow(table, bot, deed, least)
    if not table.rules.any_bid:
        return least
    gap = min(limit, 2 * PRICES[deed] + high) - high
    jump = high + max(_JUMP, int(gap * style.jump_share))
    if style.watches_rival_cash:
        jump = min(jump, max_rival_bid(table, seat, deed, rivals) + step - 1)
    jump = min(jump, limit, table.cash[seat])
    return max(least, jump - jump % step)


def site_for(table: FlatTable, sets: DeedMask, hotel: bool) -> int:
    """The street of these sets on which a house, or a hotel, would earn most. 0 if none."""
    best, site = 0.0, 0
    for street in bits(sets):
        level = table.level[street]
        if takes_piece(table, street, hotel) and RETURNS[street][level] > best:
            best, site = RETURNS[street][level], street
    return site


def bid_for_building(table: FlatTable, bot: BotContext, street: int, high: int) -> int:
    """The next bid for the bank's last piece, to go on that street. 0 is a pass."""
    seat, step, price = bot.seat, table.rules.bid_step, HOUSE_PRICES[street]
    earned = bot.style.set_weight * _PAYBACK * RETURNS[street][table.level[street]]
    times = min(3.0, max(1.0, earned * coming_rate(table)))
    limit = min(table.cash[seat] - reserve(table, bot.style, seat), int(times * price))
    least = max(high + step, price)
    if least > limit:
        return 0
    jump = min(limit, max(least + _JUMP, (least + limit) // 2))
    return max(least, jump - jump % step) if table.rules.any_bid else least
