"""The hagglers' numbers, each tuned against one level."""

from msgspec.structs import replace

from passgo.bots.learned import features
from passgo.bots.profiles import Level, Style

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
    caution=0.03,
    wariness=0.05,
    bid=1.1,
    plain=1.15,
    block=0.5,
    bargain=1,
    leverage=5,
    shelter=40,
    rivalry=1,
    share=1.2,
    margin=40,
    doubt=0,
    swap_doubt=0,
    suspicion=0,
    splurge=9,
    fortune=99,
    tops_up=True,
    look_rounds=1,
    alert=True,
    attention=64,
    gathers=1,
    sells=1,
    roams=True,
    extras=3,
    counts_cash=True,
)
HAGGLER_STYLES: dict[Level, Style] = {
    "normal": _BASE,
    "expert": replace(_BASE, share=0.5, trust=0.9),
    "smartest": replace(_BASE, share=0.8, margin=160),
}
