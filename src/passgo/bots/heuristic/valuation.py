"""What deeds and cash are worth to a player, in dollars.

A value depends on the position alone, so no round of deals can end where it began and show a gain.
"""

from math import sqrt
from typing import NamedTuple

from passgo.bots.heuristic.expected_rent import coming_rate
from passgo.bots.heuristic.valuation_weights import WORTHS, Worths
from passgo.bots.profiles import Style
from passgo.engine.board import DEEDS
from passgo.playout.deed_masks import (
    ALL_SETS,
    COLOURS,
    STREETS,
    DeedMask,
    bits,
    price_of,
    set_numbers,
)
from passgo.playout.flat_table import FlatTable
from passgo.playout.set_earnings import (
    NEAR_HELD,
    NEAR_UNSOLD,
    STANDINGS,
    WHOLE,
    building_room,
    earnings,
    spare_funds,
    standing,
)

SHORT_OF_CASH = 150
_DEEDS = len(DEEDS)
_TABLE_SIZES = len(WORTHS)
_DEAR = sum(COLOURS[4:])
#: Rivals who have spent this much on buildings have "built a lot".
_BUILT_A_LOT = 1500
ENOUGH_HOUSES = 9


class Stake(NamedTuple):
    """A player's holdings, reduced to what `value` needs for any amount of cash."""

    deeds: float
    #: Their whole sets, the funds for those apart from cash, and how much there is room to build.
    colours: int
    funds: int
    room: int
    #: The least that those sets earn: a whole set is never worth less than a part of it.
    least: float
    #: How far rivals have built, from 0 to 1, and the weight on sets.
    danger: float
    weight: float


def worths_at(table: FlatTable, worths: list[Worths]) -> Worths:
    return worths[max(0, min(table.playing - 2, _TABLE_SIZES - 1))]


def taste(style: Style, deeds: DeedMask) -> float:
    """What a personality adds to the worth of some deeds."""
    if not (style.costly_set_bonus or style.railroad_utility_bonus):
        return 0.0
    steady = style.railroad_utility_bonus * price_of(deeds & ~STREETS)
    return steady + style.costly_set_bonus * price_of(deeds & _DEAR)


def stake(table: FlatTable, style: Style, worths: Worths, seat: int, numbers: int) -> Stake:
    """Of the deeds, only those in the sets of `numbers` are counted: a deal leaves the rest."""
    held, built = table.held[seat], 0
    if table.built_sets & ~held:
        for other in range(table.seats):
            built += table.built[other]
        built -= table.built[seat]
    danger, weight = min(1.0, built / _BUILT_A_LOT), style.set_weight * sqrt(coming_rate(table))
    unsold = table.free.bit_count() / _DEEDS
    phase = worths.early_premium * unsold - worths.late_discount * danger
    fresh, supply = 1 - worths.built_discount * danger, 1.0
    if table.houses < ENOUGH_HOUSES:
        supply -= worths.no_houses_discount * (1 - table.houses / ENOUGH_HOUSES)
    deeds = taste(style, held)
    for number in bits(numbers & set_numbers(held)):
        mine = held & ALL_SETS[number]
        deeds += price_of(mine) * (1 + style.set_weight * phase)
        if mine & table.mortgaged:
            deeds -= worths.mortgage_discount * price_of(mine & table.mortgaged)
        place = standing(table, seat, number)
        bonus = weight * worths.bonus[number * STANDINGS + place]
        if place != WHOLE:
            bonus *= fresh * (
                1 - worths.unsold_discount * unsold if ALL_SETS[number] & table.free else 1.0
            )
        deeds += bonus * supply if mine & STREETS else bonus
    if not table.sets[seat]:
        return Stake(deeds, 0, 0, 0, 0.0, danger, weight)
    funds, room = table.built[seat] + spare_funds(table, seat), building_room(table, seat)
    colours, least = set_numbers(table.sets[seat]), 0.0
    for number in bits(colours):
        first = number * STANDINGS
        near = max(0.0, worths.bonus[first + NEAR_UNSOLD], worths.bonus[first + NEAR_HELD])
        least += (near * fresh - worths.bonus[first + WHOLE]) * supply
    return Stake(deeds, colours, funds, room, least, danger, weight)


def value(stake: Stake, worths: Worths, cash: float) -> float:
    total = stake.deeds + cash
    if cash < worths.low_cash:
        total -= (worths.low_cash - cash) * (
            worths.low_cash_cost + worths.late_low_cash_cost * stake.danger
        )
    elif cash > worths.high_cash:
        total -= (cash - worths.high_cash) * worths.high_cash_discount
    if stake.colours:
        funds = stake.funds + cash - worths.kept_cash
        later = funds + worths.later_funds * (1 - worths.later_funds_lost * stake.danger)
        if later > stake.room:
            later = stake.room + worths.shortage_relief * (later - stake.room)
        earned = worths.turns_now * earnings(stake.colours, min(funds, stake.room))
        earned += worths.turns_later * earnings(stake.colours, later)
        total += stake.weight * max(earned, stake.least)
    return total
