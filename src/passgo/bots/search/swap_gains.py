"""Filling a curve: by the heuristics' valuation, and then by the model."""

from passgo.bots.bot_context import BotContext
from passgo.bots.heuristic.valuation import stake, value, worths_at
from passgo.bots.heuristic.valuation_weights import Worths
from passgo.bots.learned.evaluator import Outlook, add_payment, add_position, edge
from passgo.bots.profiles import Style
from passgo.bots.search.gain_by_price import Curve, spread
from passgo.bots.search.stalemate import easing
from passgo.playout.deed_masks import STREETS, completed, price_of, set_numbers
from passgo.playout.flat_table import FlatTable
from passgo.playout.moves import transfer_fees
from passgo.playout.rules.deals import Swap, exchange


def by_own_heuristics(
    table: FlatTable, bot: BotContext, swap: Swap, curve: Curve, points: int
) -> None:
    by_heuristics(table, bot.style, bot.worths, bot.seat, swap, curve, points)


def by_heuristics(
    table: FlatTable,
    style: Style,
    all_worths: list[Worths],
    seat: int,
    swap: Swap,
    curve: Curve,
    points: int,
) -> None:
    worths, (other, take, give) = worths_at(table, all_worths), swap
    numbers = set_numbers(take | give)
    my_cash, their_cash = float(table.cash[seat]), float(table.cash[other])
    my_before = value(stake(table, style, worths, seat, numbers), worths, my_cash)
    their_before = value(stake(table, style, worths, other, numbers), worths, their_cash)
    my_fees, their_fees = transfer_fees(table, take), transfer_fees(table, give)
    least, most = their_fees - table.cash[other], table.cash[seat] - my_fees
    spread(curve, points, least, most, price_of(take) - price_of(give))

    exchange(table, seat, swap)
    my_stake = stake(table, style, worths, seat, numbers)
    their_stake = stake(table, style, worths, other, numbers)
    exchange(table, seat, Swap(other, give, take))
    # A rival's gain is a loss that is shared with the other rivals.
    rivalry, ease = style.rival_gain_weight / (table.playing - 1), easing(table, seat, swap)
    for point in range(points):
        cash = curve.cash[point]
        mine = value(my_stake, worths, my_cash - my_fees - cash) - my_before
        theirs = value(their_stake, worths, their_cash - their_fees + cash) - their_before
        curve.mine[point] = mine - rivalry * theirs + ease
        curve.theirs[point] = theirs - rivalry * mine + ease


def is_set_for_set(table: FlatTable, seat: int, swap: Swap) -> bool:
    mine = completed(table.held[seat], swap.take, swap.give) & STREETS
    return mine != 0 and completed(table.held[swap.other], swap.give, swap.take) & STREETS != 0


def add_deal(table: FlatTable, seat: int, swap: Swap, curve: Curve, outlook: Outlook) -> None:
    """Add the position after the swap, at each of the curve's prices."""
    other, take, give = swap
    my_cash, their_cash = table.cash[seat], table.cash[other]
    my_fees, their_fees = transfer_fees(table, take), transfer_fees(table, give)
    exchange(table, seat, swap)
    for point in range(curve.points):
        table.cash[seat] = my_cash - my_fees - curve.cash[point]
        table.cash[other] = their_cash - their_fees + curve.cash[point]
        if point:
            add_payment(outlook, table, 1 << seat | 1 << other)
        else:
            add_position(outlook, table)
    exchange(table, seat, Swap(other, give, take))
    table.cash[seat], table.cash[other] = my_cash, their_cash


def blend(
    table: FlatTable, bot: BotContext, swap: Swap, curve: Curve, outlook: Outlook, first: int
) -> None:
    """Mix in the model's view of the positions from `first` on. Position 0 is the table as it is.

    The heuristics keep a share, which decides where the game is too lopsided for the model to tell.
    """
    seat, other, trust = bot.seat, swap.other, bot.style.model_weight
    ease = easing(table, seat, swap)
    for point in range(curve.points):
        mine = edge(outlook, first + point, seat) - edge(outlook, 0, seat)
        theirs = edge(outlook, first + point, other) - edge(outlook, 0, other)
        curve.mine[point] += trust * (mine + ease - curve.mine[point])
        curve.theirs[point] += trust * (theirs + ease - curve.theirs[point])
