"""A player made to fleece one level, which tests the bots' prices and sits in their training.

It knows what its rivals would take for any bundle, as a person may by asking. It searches far more
of them than Smartest does, mortgages to pay, and keeps none of a bot's manners. Unlike the
yardsticks it is tuned again whenever the bots change, by `tools.tuning.styles`.
"""

from msgspec.structs import replace

from passgo.bots.bot_context import BotContext
from passgo.bots.profiles import AS_EXPERT, AS_NORMAL, AS_SMARTEST, Level, Style, style_of

_BASE = replace(
    style_of("smartest"),
    rounds_between_looks=1,
    cash_between_looks=0,
    max_swaps_priced=128,
    max_swaps_judged=12,
    max_swaps_widened=2,
    max_widening_gap=300,
    max_extra_deeds=4,
    splits_parts=True,
    max_extras_judged=5,
    max_price_gap=600,
    surplus_gap=100,
    tries_lone_deeds=True,
    adds_cash_for_set=True,
    max_buy_factor=9,
    offer_gain_share=0,
    share_per_past_deal=0,
    accept_gain_share=0.8,
    least_gain=200,
    answer_concession=0,
    offer_concession=0.3,
)
#: By the level of its rivals.
ADVERSARY_STYLES: dict[Level, Style] = {
    "normal": replace(_BASE, known_pricings=1 << AS_NORMAL),
    "expert": replace(
        _BASE, known_pricings=1 << AS_EXPERT, accept_gain_share=0.5, offer_concession=1
    ),
    "smartest": replace(_BASE, known_pricings=1 << AS_SMARTEST),
}


def adversary(seat: int, level: Level) -> BotContext:
    """It shares the first model with Smartest, which makes its guess at those prices exact."""
    return BotContext(seat, ADVERSARY_STYLES[level], ADVERSARY_STYLES[level], model=0)
