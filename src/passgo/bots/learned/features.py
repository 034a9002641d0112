"""What the model is told about each player in a position.

A trained model fits only the features that it was trained on: raise `model.FORMAT` with a change.
They come in two parts, so that trying many prices for one deal repeats only the second.
"""

from math import log, sqrt

import msgspec
import numpy as np

from passgo.bots.heuristic.expected_rent import rent_a_turn
from passgo.engine.board import DEEDS, HOTEL, HOUSE_STOCK, SIZE
from passgo.engine.rules.jail import MOST_MISSES
from passgo.engine.table import PAR
from passgo.playout import set_earnings
from passgo.playout.deed_masks import ALL_SETS, STREETS, bits, first_bit, price_of, set_numbers
from passgo.playout.fixed_lists import filled
from passgo.playout.flat_table import AT_LARGE, RENTS, SEATS, FlatTable, rivals_of
from passgo.playout.landing_odds import JAILED, REACH, VISITS
from passgo.playout.rules.rent import jail_waives_rent
from passgo.playout.set_earnings import LEAP, POTENTIAL, STANDINGS

#: Kinds of player. Training reveals some, so that a haggler can be told who it is up against.
UNKNOWN, EASY, NORMAL, EXPERT, SMARTEST, REFUSER, HAGGLER = range(7)

#: A player's state in each set takes this many bits of one number. It is 0 for no deed, else a
#: standing with its mortgages, or `_BUILT` plus the set's levels.
STATE_BITS = 6
_MORTGAGES = 5
_BUILT = STANDINGS * _MORTGAGES
#: How many numbers `survey` gives, how many of those are about holdings, and `describe_cash`'s.
SURVEYED, BY_HOLDINGS, BY_CASH = 41, 12, 15
#: Places in those: the unsold share of the deeds; and cash, and what sets will soon earn.
UNSOLD_FEATURE, CASH_FEATURE, EARNINGS_FEATURE = 24, 1, 9

_DEEDS = len(DEEDS)
#: Larger sums, and higher rents, all look the same.
_MOST_CASH, _MOST_RATE = 50_000, 200.0
_PASSES_GO = (*(sum(REACH[at][: min(at, 24)]) * (at > 15) for at in range(SIZE)), 0.0)


def _code(size: int, state: int) -> list[float]:
    """A state as features: one for each standing, then mortgages, levels, and those to the leap."""
    code = [0.0] * (STANDINGS + 3)
    if state > _BUILT:
        levels = state - _BUILT
        code[set_earnings.WHOLE] = 1
        code[-2:] = levels / (size * HOTEL), min(1, levels / (size * LEAP))
    elif state:
        standing, mortgages = divmod(state - 1, _MORTGAGES)
        code[standing], code[STANDINGS] = 1, mortgages / size
    return code


#: By set, state and feature.
CODES = np.array(
    [[_code(whole.bit_count(), state) for state in range(1 << STATE_BITS)] for whole in ALL_SETS],
    np.float32,
)
FOR_SETS = CODES.shape[0] * CODES.shape[2]
FEATURES = FOR_SETS + SURVEYED + BY_CASH
KIND_FEATURES = slice(FOR_SETS + SURVEYED - HAGGLER, FOR_SETS + SURVEYED)


class Survey(msgspec.Struct):
    """What `survey` found out about one player."""

    states: int = 0
    #: The price of their unmortgaged deeds, and of the others.
    unmortgaged: int = 0
    mortgaged: int = 0
    spare: int = 0
    room: int = 0
    #: The rivals' built streets: how many, the worst rent, and each one's rent and chances.
    threats: int = 0
    worst: float = 0
    due: list[float] = filled(_DEEDS, 0.0)
    visits: list[float] = filled(_DEEDS, 0.0)
    reach: list[float] = filled(_DEEDS, 0.0)


def _start(table: FlatTable, seat: int) -> int:
    """The row of `REACH`. On their last try a prisoner moves whatever they throw."""
    return (
        JAILED
        if AT_LARGE < table.jail[seat] < MOST_MISSES - 1 and table.built_sets
        else table.at[seat]
    )


def _states(table: FlatTable, seat: int) -> int:
    states, held = 0, table.held[seat]
    for number in bits(set_numbers(held)):
        mine = held & ALL_SETS[number]
        if mine & table.built_sets:
            state = _BUILT
            for street in bits(mine):
                state += table.level[street]
        else:
            state = 1 + set_earnings.standing(table, seat, number) * _MORTGAGES
            state += (mine & table.mortgaged).bit_count()
        states |= state << number * STATE_BITS
    return states


def _deals_in_reach(table: FlatTable, seat: int) -> tuple[float, float, float]:
    """The best set that one rival could complete for the player, and the best swap of two sets."""
    held, best, better, worse = table.held[seat], 0.0, 0.0, 0.0
    split = 0
    for number in bits(set_numbers(held & STREETS & ~table.sets[seat])):
        rest = ALL_SETS[number] & ~held
        if rest & table.free or rest & ~table.held[table.owner[first_bit(rest)]]:
            continue
        best, holder = max(best, POTENTIAL[number]), table.owner[first_bit(rest)]
        for other in bits(split & set_numbers(table.held[holder])):
            if min(POTENTIAL[number], POTENTIAL[other]) > worse:
                worse = min(POTENTIAL[number], POTENTIAL[other])
                better = max(POTENTIAL[number], POTENTIAL[other])
        split |= 1 << number
    return best, better, worse


def survey(table: FlatTable, seat: int, found: Survey) -> tuple[float, ...]:
    """The features that do not depend on cash. It also fills in `found`."""
    return describe_holdings(table, seat, found) + describe_setting(table, seat)


def describe_holdings(table: FlatTable, seat: int, found: Survey) -> tuple[float, ...]:
    return _holdings(table, seat, found) + _rents_ahead(table, seat, found)


def describe_setting(table: FlatTable, seat: int) -> tuple[float, ...]:
    """The part of the `survey` that no deal changes."""
    return _token(table, seat) + _common(table) + _kind(table.kinds[seat])


def _log(number: float) -> float:
    """Most are of 1, and so need no call."""
    return log(number) if number != 1 else 0.0


def _flag(true: bool) -> float:
    return 1.0 if true else 0.0


def _rate(table: FlatTable) -> float:
    return min(table.rent_percent / PAR, _MOST_RATE)


def _holdings(table: FlatTable, seat: int, found: Survey) -> tuple[float, ...]:
    held = table.held[seat]
    found.states = _states(table, seat)
    found.unmortgaged = price_of(held & ~table.mortgaged)
    found.mortgaged = price_of(held & table.mortgaged)
    found.spare, found.room = (
        set_earnings.spare_funds(table, seat),
        set_earnings.building_room(table, seat),
    )
    income = rent_a_turn(table, held) * PAR / table.rent_percent
    best, better, worse = _deals_in_reach(table, seat)
    return (
        found.unmortgaged / 1500,
        found.mortgaged / 1500,
        table.built[seat] / 1500,
        income / 100,
        log(income * _rate(table) / 5 + 1) / 2,
        best / 60,
        better / 60,
        worse / 60,
    )


def _rents_ahead(table: FlatTable, seat: int, found: Survey) -> tuple[float, ...]:
    """The next turns' rent on whole sets: as they stand, and if they were built to the leap."""
    coming = could_come = going = could_go = 0.0
    if table.sets[seat]:
        for rival in bits(rivals_of(table, seat)):
            reach = REACH[_start(table, rival)]
            for street in bits(table.sets[seat]):
                coming += reach[street] * RENTS[street][table.level[street]]
                could_come += reach[street] * RENTS[street][max(LEAP, table.level[street])]
    threats, worst, reach, rate = 0, 0.0, REACH[_start(table, seat)], _rate(table)
    for street in bits(table.all_sets & ~table.held[seat]):
        level = table.level[street]
        could_go += reach[street] * RENTS[street][max(LEAP, level)]
        if level:
            due = RENTS[street][level] * rate
            going += reach[street] * due
            found.due[threats], found.visits[threats] = due, VISITS[street]
            found.reach[threats] = reach[street]
            threats, worst = threats + 1, max(worst, due)
    found.threats, found.worst = threats, worst
    return sqrt(coming * rate / 200), could_come / 300, sqrt(going / 150), could_go / 200


def _token(table: FlatTable, seat: int) -> tuple[float, ...]:
    start, unsold = _start(table, seat), 0.0
    for deed in bits(0 if table.first_lap[seat] else table.free):
        unsold += REACH[start][deed]
    before = table.seats_in & ((1 << seat) - 1)
    place = before.bit_count() - (table.seats_in & ((1 << table.turn) - 1)).bit_count()
    on_turn = _flag(seat == table.turn)
    return (
        unsold,
        _PASSES_GO[start],
        table.at[seat] / SIZE,
        _flag(table.jail[seat] != AT_LARGE),
        max(0, table.jail[seat]) / 2,
        table.cards[seat].bit_count() / 2,
        _flag(table.first_lap[seat]),
        on_turn * (1 - table.thrown),
        on_turn * table.thrown,
        (place - table.thrown) % table.playing / table.playing,
    )


def _common(table: FlatTable) -> tuple[float, ...]:
    """What is the same for every player."""
    rules, rise = table.rules, _flag(table.rent_percent > PAR)
    if rules.inflation_from and not rise:
        rise = 40 / (40 + max(0, rules.inflation_from - table.turns))
    a_lap = rules.salary + (rules.landing_salary - rules.salary + rules.snake_eyes) / 6.5
    return (
        2 / table.playing,
        table.playing / SEATS,
        table.free.bit_count() / _DEEDS,
        table.houses / HOUSE_STOCK,
        max(0, 8 - table.houses) / 8,
        _log(min(table.pot, _MOST_CASH) / 500 + 1) + 0.2 * rules.pot,
        _log(a_lap / 400 + 0.5),
        _log(_rate(table)) / 2,
        rise,
        _flag(jail_waives_rent(table)),
        _flag(not rules.even_building),
        _flag(not rules.auctions),
        _flag(rules.auction_all),
    )


def _kind(kind: int) -> tuple[float, ...]:
    return (
        _flag(kind == EASY),
        _flag(kind == NORMAL),
        _flag(kind == EXPERT),
        _flag(kind == SMARTEST),
        _flag(kind == REFUSER),
        _flag(kind == HAGGLER),
    )


def describe_cash(table: FlatTable, seat: int, found: Survey) -> tuple[float, ...]:
    """The other features. Cash is negative if the player has yet to raise it."""
    cash = float(max(-_MOST_CASH, min(table.cash[seat] - table.owed[seat], _MOST_CASH)))
    built = table.built[seat]
    liquid, worth = cash + found.spare, cash + (found.unmortgaged + built) / 2
    wealth = max(0.0, cash + found.unmortgaged + found.mortgaged / 2 + built)
    now = soon = later = 0.0
    if table.sets[seat]:
        colours, funds = set_numbers(table.sets[seat]), built + liquid
        now = set_earnings.earnings(colours, min(funds - 100, found.room))
        soon = set_earnings.earnings(colours, min(funds + 400, found.room))
        later = set_earnings.earnings(colours, funds + 1200)
    # Rents that would cost buildings, and the game: in any turn, and in the next.
    past = past_next = fatal = fatal_next = 0.0
    if found.worst > liquid:
        for threat in range(found.threats):
            over = found.due[threat] - max(liquid, 0.0)
            if over > 0:
                past += found.visits[threat] * over
                past_next += found.reach[threat] * over
                # A ramp, so that no single dollar decides a deal.
                ruin = min(1.0, max(0.0, (found.due[threat] - worth) / 300 + 0.5))
                fatal += found.visits[threat] * ruin
                fatal_next += found.reach[threat] * ruin
    return (
        log(wealth / 1500 + 0.05),
        sqrt(max(cash + 100, 0.0) / 1000),
        min(max(cash, 0.0), 300.0) / 300,
        max(min(cash, 0.0), -1000.0) / 500,
        sqrt(max(liquid + 200, 0.0) / 1000),
        max(min(liquid, 0.0), -1000.0) / 500,
        sqrt(max(worth, 0.0) / 1000),
        now / 80,
        _log(now / 10 + 1) / 2,
        _log(soon / 10 + 1) / 2,
        _log(later / 10 + 1) / 2,
        _log(past / 30 + 1),
        _log(past_next / 60 + 1),
        fatal * 6,
        fatal_next * 3,
    )
