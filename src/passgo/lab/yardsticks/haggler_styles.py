"""The hagglers' numbers, each tuned against one level."""

from msgspec.structs import replace

from passgo.bots.learned import features
from passgo.bots.profiles import Level, Style, style_of

#: What the model is told of a rival of each level.
KINDS: dict[Level, int] = {
    "easy": features.EASY,
    "normal": features.NORMAL,
    "hard": features.NORMAL,
    "expert": features.EXPERT,
    "smartest": features.SMARTEST,
}
_BASE = replace(
    style_of("smartest"),
    attention=64,
    look_rounds=1,
    margin=40,
    share=1.2,
    doubt=0,
    swap_doubt=0,
    hardening=0,
    splurge=9,
    long_shot=0,
)
HAGGLER_STYLES: dict[Level, Style] = {"normal": _BASE, "expert": _BASE, "smartest": _BASE}
