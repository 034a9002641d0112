"""What a model of format 1 is told about each player in a position."""

from collections.abc import Iterator
from functools import cache
from itertools import product

import numpy as np
from numpy.typing import ArrayLike, NDArray

from passgo.bots.learned.format_1 import encoding as s
from passgo.bots.learned.format_1.encoding import Encodings
from passgo.bots.learned.network import Floats
from passgo.engine.board import DEEDS, HOTEL, HOUSE_STOCK, SET_OF, SIZE, SPACES
from passgo.engine.rules.rent import rent_for
from passgo.playout.deed_masks import ALL_SETS, COLOURS, bits
from passgo.playout.landing_odds import EARNINGS, MEAN_THROW, VISITS

Indices = NDArray[np.intp]

FEATURES = 105
_COLOURS = len(COLOURS)
#: Rent leaps at the third house.
_LEAP = 3
_HORIZON, FUNDS_STEP, _STEPS = 36, 25, 240


def _floats(values: ArrayLike) -> Floats:
    return np.array(values, np.float32)


_IN_SET = _floats([[whole >> deed & 1 for whole in ALL_SETS] for deed in DEEDS])
_SIZES = _IN_SET.sum(0)
_PRICES = _floats([SPACES[deed].price for deed in DEEDS])
_HOUSE_PRICES = _floats([SPACES[deed].house_price for deed in DEEDS])
_VISITS = _floats([VISITS[deed] for deed in DEEDS])
_LEVELS, _HELD = HOTEL + 1, max(map(len, SET_OF)) + 1
#: The engine's rents, flattened: by deed, deeds held of its set, and level. These models were
#: trained on rents that ignore `mortgage_breaks_set`.
_RENTS = _floats(
    [
        rent_for(deed, held, level, MEAN_THROW) if 0 < held <= len(SET_OF[deed]) else 0
        for deed, held, level in product(DEEDS, range(_HELD), range(_LEVELS))
    ]
)
_FIRST_RENT = np.arange(len(DEEDS)) * _HELD * _LEVELS
#: The chance that one throw from each space stops on each deed.
_REACH = _floats([[max(0, 6 - abs((d - at) % SIZE - 7)) / 36 for d in DEEDS] for at in range(SIZE)])
_COLOUR_BITS = _floats([1 << n for n in range(_COLOURS)])
_ALL_SEATS = np.arange(s.SEATS)


def _building_gains(colours: int) -> list[float]:
    """What whole colour sets are worth above their prices, for each step of building funds."""
    stages = []
    gains = [0.0]
    for number in bits(colours):
        streets = bits(COLOURS[number])
        cost = len(streets) * SPACES[streets[0]].house_price
        earned = [sum(EARNINGS[street][level] for street in streets) for level in range(_LEVELS)]
        gains[0] += earned[0] * _HORIZON
        for low, high in ((0, _LEAP), (_LEAP, HOTEL)):
            spent = cost * (high - low)
            stages.append(((earned[high] - earned[low]) * _HORIZON / spent - 0.5, spent))
    for rate, spent in sorted(stages, reverse=True):
        for _ in range(spent // FUNDS_STEP):
            gains.append(gains[-1] + max(rate, 0.1) * FUNDS_STEP)
    return [*gains, *[gains[-1]] * _STEPS][: _STEPS + 1]


@cache
def _gains() -> Floats:
    return _floats([_building_gains(colours) for colours in range(1 << _COLOURS)])


def by_survivors(encodings: Encodings) -> Iterator[tuple[Indices, Indices]]:
    """For each number of players still in: its rows, and their seats from the one on turn."""
    playing = encodings[:, s.PLAYING : s.TURN]
    counts = playing.sum(1)
    order = ((_ALL_SEATS - encodings[:, s.TURN, None]) % s.SEATS - s.SEATS * playing).argsort(1)
    for count in np.bincount(counts).nonzero()[0]:
        rows = (counts == count).nonzero()[0]
        yield rows, order[rows, :count]


def features(encodings: Encodings, seats: Indices) -> Floats:
    """By position, player and feature, for positions with equally many players."""
    positions, players = seats.shape
    rows = np.arange(positions)[:, None]
    owner, level = encodings[:, s.OWNER : s.LEVEL], encodings[:, s.LEVEL : s.MORTGAGED]
    mortgaged = encodings[:, s.MORTGAGED : s.CASH].astype(np.float32)
    cash = encodings[rows, s.CASH + seats].astype(np.float32)
    at, jailed = encodings[rows, s.AT + seats], encodings[rows, s.JAILED + seats]
    own = (owner[:, None, :] == seats[:, :, None]).astype(np.float32)

    def by_set(deeds: Floats) -> Floats:
        return (deeds.reshape(-1, len(DEEDS)) @ _IN_SET).reshape(*deeds.shape[:-1], -1)

    def over_own(values: Floats) -> Floats:
        return np.einsum("bpd,bd->bp", own, values)  # type: ignore[no-any-return]

    held = by_set(own)
    share, whole = held / _SIZES, held == _SIZES
    holders, sold = (held > 0).sum(1, keepdims=True), held.sum(1, keepdims=True)
    colours = whole[..., :_COLOURS]
    heights = level.astype(np.float32)

    owners_held = np.einsum("bpd,bpd->bd", own, held @ _IN_SET.T).astype(np.intp)
    places = _FIRST_RENT + owners_held * _LEVELS + level
    rent = _RENTS[places] * (1 - mortgaged)
    income = over_own(rent * _VISITS)
    due = rent[:, None, :] * (1 - own)
    reach = _REACH[at]

    built = over_own(heights * _HOUSE_PRICES)
    open_ = over_own(_PRICES * (1 - mortgaged))
    in_sets = own * (colours.astype(np.float32) @ _IN_SET.T[:_COLOURS])
    # `liquid`: cash with spare deeds mortgaged and the sets lifted. `worth`: as `Table.worth`.
    liquid = cash + (open_ - in_sets @ _PRICES) / 2
    worth = cash + (open_ + built) / 2
    wealth = np.maximum(worth + own @ _PRICES / 2 + built / 2, 1)
    past_liquid = np.maximum(due - np.maximum(liquid, 0)[..., None], 0)
    fatal = (due > worth[..., None]).astype(np.float32)
    chosen = (colours @ _COLOUR_BITS).astype(np.intp)

    def root(amount: Floats, unit: float) -> Floats:
        return np.sqrt(np.maximum(amount, 0) / np.float32(unit))

    def prospects(funds: Floats) -> Floats:
        gains = _gains()
        steps = np.minimum(np.maximum(funds / FUNDS_STEP, 0), gains.shape[1] - 2)
        step = steps.astype(np.intp)
        low = gains[chosen, step]
        return low + (gains[chosen, step + 1] - low) * (steps % 1)  # type: ignore[no-any-return]

    soon, later = prospects(built + liquid), prospects(built + liquid + 800)
    place = np.arange(players)
    thrown = encodings[:, s.THROWN, None]
    for_sets = (
        share,
        whole,
        held == _SIZES - 1,
        by_set(own * mortgaged[:, None, :]) / _SIZES,
        share * ((holders == 1) & ~whole),
        ((held > 0) & (holders == 2) & (sold == _SIZES))[..., :_COLOURS],
        colours * (by_set(heights) / (_SIZES * HOTEL))[:, None, :_COLOURS],
        colours * (by_set(np.minimum(heights, _LEAP)) / (_SIZES * _LEAP))[:, None, :_COLOURS],
    )
    for_player = (
        np.log(wealth / 1500 + 0.05),
        wealth / wealth.sum(1, keepdims=True),
        root(cash + 100, 1000),
        np.minimum(np.maximum(cash, 0), 300) / 300,
        root(liquid + 200, 1000),
        np.maximum(np.minimum(liquid, 0), -1000) / 500,
        root(worth, 1000),
        worth < 0,
        income / 100,
        np.log(income / 5 + 1) / 2,
        root(income.sum(1, keepdims=True) - income, 100),
        soon / 3000,
        np.log(soon / 300 + 1),
        np.log(later / 300 + 1),
        (due * reach).sum(2) / 150,
        over_own(rent * reach.sum(1)) / 200 - (own * reach * rent[:, None, :]).sum(2) / 200,
        past_liquid @ _VISITS / 60,
        (past_liquid * reach).sum(2) / 120,
        fatal @ _VISITS * 6,
        (fatal * reach).sum(2) * 3,
        jailed,
        at / SIZE,
        place == 0,
        (place - thrown) % players / players,
        (place == 0) * thrown,
        np.float32(2 / players),
        np.float32(players / s.SEATS),
        (owner == s.BANK).mean(1, keepdims=True),
        encodings[:, s.HOUSES, None] / HOUSE_STOCK,
        np.log(encodings[:, s.POT, None] / 500 + 1),
        np.log(encodings[:, s.SALARY, None] / 400 + 0.5),
    )
    out = np.empty((positions, players, FEATURES), np.float32)
    first = FEATURES - len(for_player)
    np.concatenate(for_sets, 2, out=out[..., :first], casting="unsafe")
    for column, values in enumerate(for_player, first):
        out[..., column] = values
    return out
