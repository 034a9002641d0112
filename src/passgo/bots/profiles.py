"""Levels and personalities, as data."""

from functools import cache
from typing import Literal, get_args

import msgspec

Level = Literal["easy", "normal", "hard", "expert", "smartest"]
Personality = Literal[
    "balanced",
    "aggressive",
    "conservative",
    "trader",
    "investor",
    "opportunist",
    "auction_shark",
    "tycoon",
    "banker",
    "shark",
    "blocker",
    "gambler",
    "survivor",
]
LEVELS: tuple[Level, ...] = get_args(Level)
#: Normal's is chosen, and the others are from `python -m benchmarks.ratings`.
RATINGS: dict[Level, int] = {
    "easy": 1310,
    "normal": 1500,
    "hard": 1540,
    "expert": 1555,
    "smartest": 1680,
}
PERSONALITIES: tuple[Personality, ...] = get_args(Personality)


class Style(msgspec.Struct, frozen=True, cache_hash=True):
    """Every number that the heuristics use. The defaults are Normal's."""

    #: Cash that it keeps in hand.
    reserve: float = 90
    #: The share of the worst rent on the board, and of the worst one throw away, kept as well.
    caution: float = 0.15
    wariness: float = 0
    #: The weight that it gives to the worth of sets.
    sets: float = 1
    #: Extra worth, as a share of the price, of railroads and utilities, and of red to dark blue.
    steady: float = 0
    dear: float = 0
    #: Its top bid as a share of a deed's worth, and of the price of one that does nothing for it.
    bid: float = 1
    plain: float = 1.1
    #: The share of a rival's gain from a deed that it pays to deny them.
    block: float = 0
    #: Random spread of its top bid, and the share of a rival's top bid that it bids them up to.
    whim: float = 0
    push: float = 0
    #: It sends a deed to auction when no rival can pay this share of the price.
    bargain: float = 0
    #: It mortgages spare deeds to build up to this level, and to buy deeds if `borrow` is 1.
    leverage: float = 0
    borrow: float = 1
    #: The level up to which it builds with half the reserve.
    rush: float = 0
    #: Cash that it wants above the reserve before it lifts a spare deed's mortgage.
    slack: float = 150
    #: It sits in jail once a lap of the board costs this much rent.
    shelter: float = 200
    #: How much of the other side's gain from a deal it counts as its own loss, shared among rivals.
    rivalry: float = 0.1
    #: The least that it must gain, as a share of their gain: from their offers, and from its own.
    share: float = 0.7
    offer_share: float = 0
    #: What it wants on top: in dollars, and as a share of the prices of the deeds, or of those that
    #: make a set for each side. Its own offers have a factor on all three.
    margin: float = 20
    doubt: float = 0.25
    swap_doubt: float = 0.05
    offer_doubt: float = 0
    #: The share of a lap's rent that it keeps back from a deal, on top of its reserve.
    suspicion: float = 1
    #: As multiples of a lone deed's price: the most that it pays a player, and that it asks.
    splurge: float = 0.9
    fortune: float = 3
    #: What each earlier deal with a player adds to `share`.
    hardening: float = 0
    #: As a multiple of their price, the least that its loose deeds count for in a swap.
    keeps: float = 0
    #: Whether it adds any cash to a swap that makes its set. That is easier to fleece.
    tops_up: bool = False
    #: How far under a fair price its limit may be, for an offer to be still worth making.
    long_shot: float = 0
    #: Rounds between looks for a deal, and whether it also looks whenever a deed changes hands.
    look_rounds: float = 4
    alert: bool = False
    #: The most swaps that it prices in one look.
    attention: int = 5
    #: How many opening prices a player may refuse before it offers them only fair ones.
    haggles: float = 2
    #: 1 if it also deals in deeds that finish no set, sells spare ones, or presses the poor.
    gathers: float = 0
    sells: float = 0
    presses: float = 0
    #: Whether it also tries several deeds a side, and deeds of sets that it has no part of.
    roams: bool = False
    #: With a model: the most deeds that it adds to a swap that makes a set.
    extras: int = 0
    counters: bool = True
    #: Whether it avoids plain blunders, and stretches for a deed that decides a set.
    careful: bool = True
    #: Whether it bids by what its rivals can pay.
    counts_cash: bool = False
    #: 1 if it completes a rival's set only in a swap that completes one of its own.
    guards_sets: float = 0
    #: Its own set must then earn this share of what theirs would. Cash makes up the rest.
    as_good: float = 0.6
    #: With a model: its weight beside the heuristics, and the dollars of bonus for each building.
    trust: float = 0.98
    zeal: float = 4


#: How a casual player is taken to judge a deal.
CASUAL = Style(rivalry=1.7)
_EXPERT = Style(
    reserve=90,
    caution=0.03,
    wariness=0.05,
    bid=1.2,
    plain=0.84,
    block=0.5,
    bargain=1,
    leverage=5,
    shelter=40,
    rivalry=1,
    share=1.3,
    offer_share=0.2,
    doubt=0.7,
    fortune=6,
    keeps=1,
    look_rounds=2,
    alert=True,
    attention=8,
    haggles=3,
    counts_cash=True,
    guards_sets=1,
)
_LEVELS: dict[Level, Style] = {
    "easy": Style(
        reserve=300,
        borrow=0,
        caution=0,
        sets=0.03,
        bid=0.8,
        plain=0.9,
        rivalry=0,
        share=0,
        margin=10,
        doubt=0,
        swap_doubt=0,
        suspicion=0,
        splurge=1,
        haggles=0,
        counters=False,
        careful=False,
    ),
    "normal": Style(),
    "hard": Style(
        reserve=80, plain=1.05, block=0.5, leverage=2, rivalry=0.45, share=0.8, look_rounds=3
    ),
    "expert": _EXPERT,
    "smartest": msgspec.structs.replace(
        _EXPERT,
        bid=1.1,
        plain=1.15,
        share=1.15,
        offer_share=0.3,
        margin=8,
        doubt=0.02,
        swap_doubt=0,
        offer_doubt=0.5,
        hardening=5,
        long_shot=150,
        suspicion=0,
        splurge=1.5,
        fortune=99,
        attention=64,
        gathers=1,
        sells=1,
        roams=True,
        extras=3,
        guards_sets=0,
    ),
}

_OFFSETS: dict[Personality, dict[str, float]] = {
    "balanced": {},
    "aggressive": {"reserve": -90, "caution": -0.15, "wariness": -0.15, "rush": 3},
    "conservative": {"reserve": 120, "caution": 0.1, "leverage": -5, "borrow": -1},
    "trader": {"margin": -30, "doubt": -0.15, "share": -0.2, "look_rounds": -3, "gathers": 1},
    "investor": {"steady": 1, "slack": -150, "gathers": 1, "splurge": 0.8},
    "opportunist": {"bid": -0.35, "bargain": 1.2},
    "auction_shark": {"push": 0.85, "plain": 0.4},
    "tycoon": {"dear": 1.6},
    "banker": {"reserve": 320, "sets": -0.55, "sells": 1},
    "shark": {"presses": 1},
    "blocker": {"block": 1, "share": 0.3, "guards_sets": 1, "as_good": 0.5},
    "gambler": {"leverage": 5, "whim": 0.45},
    "survivor": {"wariness": 0.5, "shelter": -170},
}
_CEILINGS = {"leverage": 5, "rush": 5, "block": 1.2, "borrow": 1, "guards_sets": 1}


@cache
def style_of(level: Level, personality: Personality = "balanced") -> Style:
    """A level's numbers, shifted by a personality. Raises `ValueError` for an unknown name."""
    if level not in LEVELS:
        raise ValueError(f"there is no level {level!r}: choose from {', '.join(LEVELS)}")
    if personality not in PERSONALITIES:
        known = ", ".join(PERSONALITIES)
        raise ValueError(f"there is no personality {personality!r}: choose from {known}")
    style = _LEVELS[level]
    shifted = {}
    for name, offset in _OFFSETS[personality].items():
        value = max(0, getattr(style, name) + offset)
        shifted[name] = min(value, _CEILINGS.get(name, value))
    return msgspec.structs.replace(style, **shifted)
