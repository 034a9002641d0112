"""The hagglers' numbers, each tuned against one level."""

from msgspec.structs import replace

from passgo.bots.learned import features
from passgo.bots.profiles import BY_MODEL, Level, Style

#: What the model is told of a rival of each level.
KINDS: dict[Level, int] = {
    "easy": features.EASY,
    "normal": features.NORMAL,
    "hard": features.NORMAL,
    "expert": features.EXPERT,
    "smartest": features.SMARTEST,
}
#: Not made from Smartest's style, since a yardstick must stay as it is.
_BASE = Style(
    judgement=BY_MODEL,
    reserve=90,
    worst_rent_reserve=0.03,
    next_throw_reserve=0.05,
    bid_factor=1.1,
    no_set_bid_factor=1.15,
    blocking_share=0.5,
    poor_rivals_share=1,
    mortgage_to_level=5,
    stay_in_jail_rent=40,
    rival_gain_weight=1,
    accept_gain_share=1.2,
    deal_margin=40,
    price_margin=0,
    set_swap_margin=0,
    lap_rent_reserve=0,
    max_buy_factor=9,
    max_ask_factor=99,
    adds_cash_for_set=True,
    rounds_between_looks=1,
    looks_on_transfer=True,
    max_swaps_priced=64,
    trades_part_sets=1,
    sells_spare_deeds=1,
    tries_wide_swaps=True,
    wide_with_everyone=True,
    max_extra_deeds=3,
    jump_share=0.25,
    watches_rival_cash=True,
)
HAGGLER_STYLES: dict[Level, Style] = {
    "normal": _BASE,
    "expert": replace(_BASE, accept_gain_share=0.5, model_weight=0.9),
    "smartest": replace(_BASE, accept_gain_share=0.8, deal_margin=160),
}
