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
    "easy": 1315,
    "normal": 1500,
    "hard": 1575,
    "expert": 1620,
    "smartest": 1730,
}
PERSONALITIES: tuple[Personality, ...] = get_args(Personality)
#: The ways in which a rival may price deals, softest first: by the printed prices, as a casual
#: player does, as one of the levels, or as a wary player who asks far more than Hard.
AS_PRINTED, AS_CASUAL, AS_NORMAL, AS_HARD, AS_WARY, AS_EXPERT, AS_SMARTEST = range(7)
PRICINGS = 7
_SOFT_PRICINGS = (1 << AS_WARY) - 1
#: The ways to judge a deal, from the cheapest to the best.
BY_HEURISTICS, BY_FORMULA, BY_MODEL = range(3)


class Style(msgspec.Struct, frozen=True, cache_hash=True):
    """Every number that the heuristics use. The defaults are Normal's."""

    # Cash
    #: Dollars that it always keeps in hand.
    reserve: float = 190
    #: The share of the rivals' highest rent that it keeps as well.
    worst_rent_reserve: float = 0.15
    #: The same for the highest rent within one throw.
    next_throw_reserve: float = 0
    #: It stays in jail once a lap of the board costs this much rent.
    stay_in_jail_rent: float = 200

    # Valuing deeds
    #: The factor on what sets and parts of sets are worth.
    set_weight: float = 1
    #: Extra worth of railroads and utilities, as a share of their price.
    railroad_utility_bonus: float = 0
    #: The same for the streets from red to dark blue.
    costly_set_bonus: float = 0

    # Buying and bidding
    #: Its top bid, as a multiple of what the deed is worth to it.
    bid_factor: float = 1
    #: A further factor where it holds nothing of the deed's set.
    no_set_bid_factor: float = 1.1
    #: The share of a rival's gain from a deed that it pays to keep it from them.
    blocking_share: float = 0
    #: Its top bid varies at random by up to this share.
    bid_noise: float = 0
    #: It bids a rival up to this share of what they would pay.
    bid_up_share: float = 0
    #: It sends a deed to auction when no rival can pay this share of the price.
    poor_rivals_share: float = 0
    #: The share of the deeds that it sends to auction, of sets in which nobody has a deed yet.
    auctioned_share: float = 0
    #: 1 if it mortgages spare deeds to buy another.
    mortgages_to_buy: float = 1
    #: A jump bid covers this share of the way to its limit.
    jump_share: float = 0.5
    #: Whether it stops a jump bid at what rivals can pay, and keeps houses from them.
    watches_rival_cash: bool = False
    #: Whether it avoids plain blunders, and spends its reserve on a deed that decides a set.
    avoids_blunders: bool = True

    # Building
    #: It mortgages spare deeds to build up to this level.
    mortgage_to_level: float = 0
    #: Up to this level it builds with only half of its reserve left.
    half_reserve_level: float = 0
    #: Dollars that it wants above its reserve before it lifts a spare deed's mortgage.
    cash_before_lifting: float = 150

    # Pricing a deal
    #: How it judges a deal, and how it filters the deals that are worth judging so.
    judgement: int = BY_HEURISTICS
    first_judgement: int = BY_HEURISTICS
    #: The share of the formula or the model in a judgement. The heuristics have the rest.
    model_weight: float = 0.98
    #: How much of the other side's gain it counts as its loss. Divided by the number of rivals.
    rival_gain_weight: float = 0.1
    #: To accept an offer, it must gain this share of what the other side gains.
    accept_gain_share: float = 0.7
    #: The same, to make an offer.
    offer_gain_share: float = 0
    #: What each earlier deal with that player adds to `accept_gain_share`.
    share_per_past_deal: float = 0
    #: The factor on that share with a player who keeps refusing its own offers.
    share_when_refused: float = 1
    #: Dollars that it wants on top of a fair price.
    deal_margin: float = 20
    #: A further margin, as a share of the printed prices of the deeds that move.
    price_margin: float = 0.25
    #: Replaces `price_margin` for deeds that complete a set for each side.
    set_swap_margin: float = 0.05
    #: The factor on those three margins in its own offers.
    offer_margin_factor: float = 0
    #: The share of a lap's rent that it keeps back from a deal, on top of its reserve.
    lap_rent_reserve: float = 1
    #: The most that it pays a player for a lone deed, as a multiple of its price.
    max_buy_factor: float = 0.9
    #: What it adds to that multiple in its own offers.
    offer_buy_factor: float = 0
    #: The most that it asks for one.
    max_ask_factor: float = 3
    #: Each spare deed that it gives lowers the cash cap by this multiple of its price.
    spare_deed_factor: float = 0
    #: Whether it adds any amount of cash to a swap that completes its set. Rivals can exploit that.
    adds_cash_for_set: bool = False
    #: 1 if it completes a rival's set only in a swap that completes one of its own.
    guards_sets: float = 0
    #: In a crowd's stalemate of this depth it stops doing so, or the game would never end.
    guards_until: float = 1
    #: Its own set must then earn this share of what theirs would. Cash makes up the rest.
    min_set_ratio: float = 0.6
    #: Whether it counters an offer that is close.
    makes_counters: bool = True
    #: How far it goes from its terms for an answer to those for an offer, when its offer is
    #: countered.
    counter_easing: float = 0
    #: The share of its offer's gain that it gives up to take a counter, whatever the other gains.
    counter_give: float = 0
    #: Factors on what it gives up in a stalemate, in an answer and in an offer: for a swap that
    #: gathers a colour for both sides, and in a crowd for any that gathers one.
    answer_easing: float = 1
    offer_easing: float = 1
    answer_concession: float = 1
    offer_concession: float = 1

    # Looking for deals
    #: Rounds from one look to the next.
    rounds_between_looks: float = 4
    #: Whether it looks every round, and more widely, at rivals who price deals in another way.
    hunts_mispricing: bool = False
    #: Whether it also looks whenever a deed changes hands.
    looks_on_transfer: bool = False
    #: The most swaps that it prices in one look.
    max_swaps_priced: int = 5
    #: It also looks again once its cash and a rival's have together moved this far. 0 is never.
    cash_between_looks: float = 0
    #: The prices at which it first weighs a swap.
    glance_points: int = 3
    #: With a rival who judges as it does, it filters swaps by their surplus, and drops those that
    #: fall more dollars short. With 0 the heuristics filter those swaps too.
    surplus_gap: float = 0
    #: How many of the best it keeps, and to how many of those it tries adding deeds.
    max_swaps_judged: int = 5
    max_swaps_widened: int = 0
    #: It adds deeds to a swap only if the two sides are no more dollars apart than this.
    max_widening_gap: float = 0
    #: The most times that it adds to a swap, and whether it may add one deed of a pair.
    max_extra_deeds: int = 0
    splits_parts: bool = False
    #: The most offers in a turn.
    max_offers: int = 3
    #: The least gain in dollars for which it makes an offer, until the game drags.
    least_gain: float = 0
    #: A bit for each way of pricing that it tries on rivals.
    known_pricings: int = _SOFT_PRICINGS
    #: 1 if it mortgages spare deeds to pay for a deal that completes its set.
    mortgages_to_deal: float = 0
    #: Whether it offers deeds before it sells buildings for a debt. All do before going bankrupt.
    deals_to_keep_buildings: bool = False
    #: Whether it offers other bots cash for any single deed, and its own for cash.
    tries_lone_deeds: bool = False
    #: How many low offers a player may refuse before it stops asking them for parts of sets.
    max_low_offers: float = 2
    #: 1 if it also deals in deeds that complete no set.
    trades_part_sets: float = 0
    #: Whether it does so with rivals who judge deals in another way than it does.
    gathers_from_others: bool = False
    #: 1 if it offers its spare deeds for cash.
    sells_spare_deeds: float = 0
    #: The dollars that it adds to its gain for taking deeds from a player who is short of cash.
    targets_poor_rivals: float = 0
    #: Whether it also tries several deeds a side, and deeds of sets that it has no part of.
    tries_wide_swaps: bool = False
    #: Whether it does so even with rivals whom it has found to ask much.
    wide_with_everyone: bool = False

    # With a model
    #: It judges a swap in full only if the filter finds the sides no more dollars apart.
    max_price_gap: float = 0
    #: How many wider forms of a swap the model judges at each step.
    max_extras_judged: int = 1
    #: The weight on the position after the building that would follow its offer.
    building_ahead: float = 0
    #: Dollars added to the model's gain for each building.
    building_bonus: float = 4
    #: Whether the model may overrule the heuristics on leaving jail.
    weighs_jail: bool = False


_EXPERT = Style(
    reserve=90,
    worst_rent_reserve=0,
    next_throw_reserve=0.05,
    stay_in_jail_rent=40,
    bid_factor=1.25,
    no_set_bid_factor=0.81,
    blocking_share=0.5,
    poor_rivals_share=1,
    jump_share=0.17,
    watches_rival_cash=True,
    mortgage_to_level=5,
    cash_before_lifting=250,
    judgement=BY_FORMULA,
    rival_gain_weight=1,
    accept_gain_share=1.45,
    offer_gain_share=0,
    share_per_past_deal=6,
    price_margin=0.6,
    lap_rent_reserve=0,
    offer_buy_factor=0.5,
    max_ask_factor=12,
    spare_deed_factor=1,
    guards_sets=1,
    guards_until=1.6,
    counter_easing=0.2,
    counter_give=0.3,
    answer_easing=0.3,
    offer_easing=6,
    answer_concession=0.05,
    offer_concession=2.5,
    deal_margin=90,
    model_weight=0.8,
    rounds_between_looks=7,
    looks_on_transfer=True,
    cash_between_looks=2000,
    max_swaps_priced=14,
    max_price_gap=300,
    max_swaps_judged=2,
    max_swaps_widened=1,
    max_widening_gap=100,
    max_extra_deeds=1,
    least_gain=200,
    known_pricings=_SOFT_PRICINGS & ~(1 << AS_NORMAL) | 1 << AS_EXPERT,
    mortgages_to_deal=1,
    deals_to_keep_buildings=True,
    max_low_offers=3,
    gathers_from_others=True,
    tries_wide_swaps=True,
)
_LEVELS: dict[Level, Style] = {
    "easy": Style(
        reserve=300,
        mortgages_to_buy=0,
        worst_rent_reserve=0,
        set_weight=0.03,
        bid_factor=0.8,
        no_set_bid_factor=0.9,
        rival_gain_weight=0,
        accept_gain_share=0,
        deal_margin=10,
        price_margin=0,
        set_swap_margin=0,
        lap_rent_reserve=0,
        max_buy_factor=1,
        max_low_offers=0,
        known_pricings=1 << AS_PRINTED | 1 << AS_CASUAL,
        makes_counters=False,
        avoids_blunders=False,
    ),
    "normal": Style(),
    "hard": Style(
        reserve=80,
        no_set_bid_factor=1.05,
        blocking_share=0.5,
        mortgage_to_level=2,
        rival_gain_weight=0.45,
        accept_gain_share=0.8,
        rounds_between_looks=3,
    ),
    "expert": _EXPERT,
    "smartest": msgspec.structs.replace(
        _EXPERT,
        worst_rent_reserve=0.03,
        bid_factor=1.1,
        no_set_bid_factor=1.15,
        jump_share=0.1,
        stay_in_jail_rent=100,
        cash_before_lifting=150,
        judgement=BY_MODEL,
        accept_gain_share=1.15,
        offer_gain_share=0.2,
        share_per_past_deal=5,
        deal_margin=8,
        price_margin=0.02,
        set_swap_margin=0,
        offer_margin_factor=0.5,
        max_buy_factor=1.5,
        offer_buy_factor=7,
        max_ask_factor=99,
        guards_sets=0,
        answer_easing=0.7,
        offer_easing=1,
        answer_concession=1,
        offer_concession=1,
        guards_until=1,
        model_weight=0.995,
        rounds_between_looks=4,
        hunts_mispricing=True,
        cash_between_looks=900,
        max_swaps_priced=64,
        counter_easing=0.25,
        counter_give=0.45,
        share_when_refused=0.55,
        surplus_gap=40,
        max_price_gap=400,
        max_swaps_judged=8,
        max_swaps_widened=2,
        max_widening_gap=200,
        max_extra_deeds=3,
        max_extras_judged=2,
        max_offers=5,
        known_pricings=(1 << PRICINGS) - 1,
        wide_with_everyone=True,
        trades_part_sets=1,
        sells_spare_deeds=1,
        building_ahead=0.9,
        weighs_jail=True,
        building_bonus=5,
    ),
}
#: By way of pricing.
RIVAL_STYLES = [
    Style(),
    Style(rival_gain_weight=1.7),
    _LEVELS["normal"],
    _LEVELS["hard"],
    Style(
        reserve=90,
        worst_rent_reserve=0.03,
        next_throw_reserve=0.05,
        rival_gain_weight=1,
        accept_gain_share=1.3,
        price_margin=0.7,
        max_ask_factor=6,
        spare_deed_factor=1,
        guards_sets=1,
    ),
    _LEVELS["expert"],
    _LEVELS["smartest"],
]

_OFFSETS: dict[Personality, dict[str, float]] = {
    "balanced": {},
    "aggressive": {
        "reserve": -90,
        "worst_rent_reserve": -0.15,
        "next_throw_reserve": -0.15,
        "half_reserve_level": 3,
        "building_bonus": 15,
        "bid_factor": 0.15,
        "cash_before_lifting": -150,
        "stay_in_jail_rent": 80,
        "least_gain": -200,
        "rounds_between_looks": -2,
    },
    "conservative": {
        "reserve": 120,
        "worst_rent_reserve": 0.1,
        "mortgage_to_level": -5,
        "mortgages_to_buy": -1,
    },
    "trader": {
        "deal_margin": -90,
        "least_gain": -200,
        "share_per_past_deal": -3,
        "price_margin": -0.2,
        "accept_gain_share": -0.3,
        # It keeps cash in hand for the next deal.
        "reserve": 30,
        "rounds_between_looks": -6,
        "trades_part_sets": 1,
    },
    "investor": {
        "railroad_utility_bonus": 1.5,
        "rounds_between_looks": -3,
        "least_gain": -150,
        "reserve": -40,
        "cash_before_lifting": -250,
        "trades_part_sets": 1,
        "max_buy_factor": 0.8,
    },
    "opportunist": {
        "bid_factor": -0.35,
        "poor_rivals_share": 1.2,
        "auctioned_share": 0.5,
        "least_gain": 40,
        "rounds_between_looks": -1,
    },
    "auction_shark": {
        "bid_up_share": 0.85,
        "jump_share": -0.1,
        "no_set_bid_factor": 0.4,
        # It spends most of this at auctions, and bids for rivals' deeds between them.
        "reserve": 170,
        "offer_buy_factor": 0.5,
        "least_gain": -80,
        "rounds_between_looks": -2,
    },
    "tycoon": {"costly_set_bonus": 1.6},
    "banker": {"reserve": 320, "set_weight": -0.55, "sells_spare_deeds": 1},
    "shark": {"targets_poor_rivals": 400, "offer_buy_factor": 1.2, "rounds_between_looks": -6},
    "blocker": {
        "blocking_share": 1,
        "accept_gain_share": 0.3,
        "guards_sets": 1,
        "min_set_ratio": 0.5,
        "reserve": 50,
        "rounds_between_looks": -1,
    },
    "gambler": {
        "mortgage_to_level": 5,
        "bid_noise": 0.45,
        "half_reserve_level": 5,
        "auctioned_share": 0.5,
        "building_bonus": 12,
        "least_gain": -100,
        "rounds_between_looks": -2,
    },
    "survivor": {"next_throw_reserve": 0.8, "worst_rent_reserve": 0.15, "stay_in_jail_rent": -170},
}
_CEILINGS = {
    "mortgage_to_level": 5,
    "half_reserve_level": 5,
    "blocking_share": 1.2,
    "mortgages_to_buy": 1,
    "guards_sets": 1,
}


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
