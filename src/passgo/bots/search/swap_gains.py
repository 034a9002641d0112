"""What a swap gains each side: by each way of judging, and as a style weighs those."""

from passgo.bots.bot_context import BotContext
from passgo.bots.heuristic import building
from passgo.bots.heuristic.valuation import stake, taste, value, worths_at
from passgo.bots.heuristic.valuation_weights import Worths
from passgo.bots.learned.evaluator import (
    Outlook,
    add_payment,
    add_position,
    begin,
    edge,
    in_dollars,
    judge,
)
from passgo.bots.learned.formula import reckon, reckon_payment
from passgo.bots.profiles import BY_FORMULA, BY_HEURISTICS, BY_MODEL, Style
from passgo.bots.search.gain_by_price import Curve, spread
from passgo.bots.search.stalemate import easing
from passgo.playout.deed_masks import STREETS, bits, completed, price_of, set_numbers
from passgo.playout.flat_table import BANK, FlatTable, is_ruined, next_seat
from passgo.playout.game import copy_into
from passgo.playout.moves import go_out, transfer_fees
from passgo.playout.rules.deals import Swap, carry_out, exchange


def set_prices(
    table: FlatTable, seat: int, swap: Swap, curve: Curve, points: int, loans: int
) -> None:
    """Spread the curve over all that either side could pay, if the seat borrowed `loans`."""
    other, take, give = swap
    least = transfer_fees(table, give) - table.cash[other]
    most = table.cash[seat] + loans - transfer_fees(table, take)
    spread(curve, points, least, most, price_of(take) - price_of(give))


def by_heuristics(
    table: FlatTable, style: Style, all_worths: list[Worths], seat: int, swap: Swap, curve: Curve
) -> None:
    """Fill in each side's own gain at the curve's prices."""
    worths, (other, take, give) = worths_at(table, all_worths), swap
    numbers = set_numbers(take | give)
    my_cash, their_cash = _cash_after_debts(table, seat), _cash_after_debts(table, other)
    my_before = value(stake(table, style, worths, seat, numbers), worths, my_cash)
    their_before = value(stake(table, style, worths, other, numbers), worths, their_cash)
    my_cash -= transfer_fees(table, take)
    their_cash -= transfer_fees(table, give)
    exchange(table, seat, swap)
    my_stake = stake(table, style, worths, seat, numbers)
    their_stake = stake(table, style, worths, other, numbers)
    exchange(table, seat, Swap(other, give, take))
    for point in range(curve.points):
        cash = curve.cash[point]
        curve.mine[point] = value(my_stake, worths, my_cash - cash) - my_before
        curve.theirs[point] = value(their_stake, worths, their_cash + cash) - their_before


def _cash_after_debts(table: FlatTable, seat: int) -> float:
    """A debt that cannot be paid is left out: it would make each dollar look priceless."""
    return float(table.cash[seat] - (0 if is_ruined(table, seat) else table.owed[seat]))


def forget_no_deal(bot: BotContext) -> None:
    """Call it before `by_chances` whenever the table may have changed."""
    bot.work.judged = 0


def by_chances(
    table: FlatTable, bot: BotContext, outlook: Outlook | None, swap: Swap, judgement: int
) -> None:
    """The gains by the formula or the model, at the prices of the heuristics' curve."""
    seat, work, (other, take, give) = bot.seat, bot.work, swap
    prices, curve = work.gains[BY_HEURISTICS], work.gains[judgement]
    before = work.by_model if judgement == BY_MODEL else work.by_formula
    if not work.judged >> judgement & 1:
        _judge_no_deal(table, bot, outlook, judgement)
    _credit(table, 1)
    my_cash, their_cash = table.cash[seat], table.cash[other]
    my_fees, their_fees = transfer_fees(table, take), transfer_fees(table, give)
    exchange(table, seat, swap)
    curve.points = prices.points
    for point in range(prices.points):
        cash = prices.cash[point]
        curve.cash[point] = cash
        table.cash[seat], table.cash[other] = (
            my_cash - my_fees - cash,
            their_cash - their_fees + cash,
        )
        _add(table, bot, outlook, judgement, 1 << seat | 1 << other if point else 0)
        if judgement == BY_FORMULA:
            curve.mine[point] = in_dollars(work.reckoner.players[seat].chance)
            curve.theirs[point] = in_dollars(work.reckoner.players[other].chance)
    exchange(table, seat, Swap(other, give, take))
    table.cash[seat], table.cash[other] = my_cash, their_cash
    _credit(table, -1)
    if outlook is not None:  # noqa: SIM102
        if judgement == BY_MODEL:
            judge(outlook)
            for point in range(prices.points):
                curve.mine[point] = edge(outlook, point, seat)
                curve.theirs[point] = edge(outlook, point, other)
    # Chances of winning know nothing of a personality's tastes.
    liking = taste(bot.style, take) - taste(bot.style, give)
    for point in range(prices.points):
        curve.mine[point] += liking - before[seat]
        curve.theirs[point] -= before[other]


def _add(
    table: FlatTable, bot: BotContext, outlook: Outlook | None, judgement: int, paid: int
) -> None:
    """Start a batch with a position, or add one in which only the `paid` seats' cash differs."""
    if outlook is not None:  # noqa: SIM102
        if judgement == BY_MODEL:
            if paid:
                add_payment(outlook, table, paid)
            else:
                begin(outlook, bot.model)
                add_position(outlook, table)
            return
    if paid:
        reckon_payment(bot.work.reckoner, table, paid)
    else:
        reckon(bot.work.reckoner, table)


def _judge_no_deal(
    table: FlatTable, bot: BotContext, outlook: Outlook | None, judgement: int
) -> None:
    """With no deal, a ruined debtor's estate goes to the creditor."""
    work, seats_in = bot.work, table.seats_in
    work.judged |= 1 << judgement
    if table.debtor != BANK and is_ruined(table, table.debtor):
        after = work.table
        copy_into(after, table)
        go_out(after, table.debtor, table.creditor)
        if after.turn == table.debtor:
            after.turn, after.thrown = next_seat(after, after.turn), False
        _add(after, bot, outlook, judgement, 0)
        work.reckoner.players[table.debtor].chance = 0.0
    else:
        _credit(table, 1)
        _add(table, bot, outlook, judgement, 0)
        _credit(table, -1)
    if outlook is not None:  # noqa: SIM102
        if judgement == BY_MODEL:
            judge(outlook)
            for seat in bits(seats_in):
                work.by_model[seat] = edge(outlook, 0, seat)
            return
    for seat in bits(seats_in):
        work.by_formula[seat] = in_dollars(work.reckoner.players[seat].chance)


def _credit(table: FlatTable, sign: int) -> None:
    """The features take a debt off the debtor's cash, but do not know who gets it."""
    if table.creditor != BANK:
        table.cash[table.creditor] += sign * table.owed[table.debtor]


def as_seen_by(
    table: FlatTable, bot: BotContext, style: Style, swap: Swap, judgement: int, offering: bool
) -> Curve:
    """The gains in the workspace, by that way of judging, as a style weighs them.

    The heuristics keep a share, which decides where the game is too lopsided for chances to tell.
    """
    plain, judged, curve = bot.work.gains[BY_HEURISTICS], bot.work.gains[judgement], bot.work.curve
    # A rival's gain is a loss that is shared with the other rivals.
    rivalry = style.rival_gain_weight / (table.playing - 1)
    ease = easing(table, style, bot.seat, swap, offering)
    curve.points = plain.points
    for point in range(plain.points):
        mine = plain.mine[point] - rivalry * plain.theirs[point]
        theirs = plain.theirs[point] - rivalry * plain.mine[point]
        if judgement != BY_HEURISTICS:
            mine += style.model_weight * (judged.mine[point] - mine)
            theirs += style.model_weight * (judged.theirs[point] - theirs)
        curve.cash[point] = plain.cash[point]
        curve.mine[point], curve.theirs[point] = mine + ease, theirs + ease
    return curve


def by_own_heuristics(table: FlatTable, bot: BotContext, swap: Swap, points: int) -> Curve:
    gains = bot.work.gains[BY_HEURISTICS]
    set_prices(table, bot.seat, swap, gains, points, 0)
    by_heuristics(table, bot.style, bot.worths, bot.seat, swap, gains)
    return as_seen_by(table, bot, bot.style, swap, BY_HEURISTICS, False)


def edge_after_building(
    table: FlatTable, bot: BotContext, outlook: Outlook, swap: Swap, cash: int
) -> float:
    """The bot's `edge` once it has made a deal in its own turn, and built what it then would."""
    after = bot.work.table
    copy_into(after, table)
    after.moved = 0
    carry_out(after, bot.seat, swap, cash, 0)
    building.develop(after, bot)
    if after.thrown:
        after.turn, after.thrown = next_seat(after, after.turn), False
    begin(outlook, bot.model)
    add_position(outlook, after)
    judge(outlook)
    return edge(outlook, 0, bot.seat)


def is_set_for_set(table: FlatTable, seat: int, swap: Swap) -> bool:
    mine = completed(table.held[seat], swap.take, swap.give) & STREETS
    return mine != 0 and completed(table.held[swap.other], swap.give, swap.take) & STREETS != 0
