"""The tables that training plays at: who sits there, and under which settings."""

from random import Random
from typing import Any

from msgspec.structs import replace

from passgo.bots.bot_context import BotContext, context_of
from passgo.bots.heuristic.valuation_weights import CASUAL_WORTHS
from passgo.bots.learned import features
from passgo.bots.profiles import BY_HEURISTICS, PERSONALITIES, Level
from passgo.engine.settings import read_settings
from passgo.lab.adversary import ADVERSARY_STYLES, adversary
from passgo.lab.simulator.bot_game import BotGame
from passgo.lab.simulator.starts import new_game
from passgo.lab.yardsticks.haggler_styles import KINDS
from passgo.playout.flat_table import SEATS

_TABLE_SIZES = {2: 24, 3: 11, 4: 51, 5: 5, 6: 4, 7: 2, 8: 3}
_HOUSE_RULES: dict[str, tuple[Any, ...]] = {
    "preset": ("quick", "quick", "rulebook"),
    "starting_cash": (300, 1000, 2000, 2500, 5000),
    "go_salary": (0, 100, 300, 400, 1000),
    "free_parking": ("pot",),
    "double_go": (True,),
    "income_tax": ("percent",),
    "auctions": (False,),
    "purchase": ("auction_all",),
    "dealt_deeds": (2, 3, 5, 14),
    "jail_rent": (False,),
    "buy_on_first_lap": (False,),
    "snake_eyes": (500, 1000),
    "even_building": (False,),
    "inflation_from": (30, 50, 100, 150),
}
#: How often each sort of table is played. At an outsider's, one Smartest sits among Experts.
_SORTS = {"best": 52, "mixed": 14, "outsider": 26, "adversary": 8}
#: How often the adversary meets each level.
_FLEECED = (1, 2, 3)
_MIXED: dict[Level, int] = {"easy": 4, "normal": 12, "hard": 9, "expert": 30, "smartest": 45}


def random_table(random: Random, models: int) -> BotGame:
    """Smartest and the adversary sit only if there are `models`. The first is the newest."""
    count = random.choices(list(_TABLE_SIZES), list(_TABLE_SIZES.values()))[0]
    changed = random.sample(list(_HOUSE_RULES), random.choice((0, 0, 0, 0, 0, 0, 0, 1, 2, 3)))
    changes = {key: random.choice(_HOUSE_RULES[key]) for key in changed}
    if "purchase" in changes:
        changes["auctions"] = True
    sort = random.choices(list(_SORTS), list(_SORTS.values()))[0]
    levels: list[Level] = random.choices(list(_MIXED), list(_MIXED.values()), k=count)
    if sort == "best":
        levels = ["smartest"] * count
    elif sort == "outsider":
        levels = ["smartest", *["expert"] * (count - 1)]  # type: ignore[list-item]
    elif sort == "adversary":
        levels = random.choices(list(ADVERSARY_STYLES), _FLEECED) * count
    casual = random.choice((0, 0.5, 1) if sort == "outsider" else (0.2, 0.8))
    bots = [_random_bot(random, seat, level, models, casual) for seat, level in enumerate(levels)]
    game = new_game(read_settings(changes), bots)
    for seat, (level, bot) in enumerate(zip(levels, bots, strict=True)):
        # Weak players are always named, so that their positions do not pass for bad ones.
        if level == "easy" or not bot.trades:
            game.table.kinds[seat] = KINDS[level] if bot.trades else features.REFUSER
    if sort == "outsider":
        game.shunned, game.mistrusted = random.choice(((0, 0), (0, 1), (1, 0)))
    if sort == "adversary" and models:
        game.bots = [context_of(seat, levels[0], judged=True) for seat in range(count)]
        game.bots[0], game.table.kinds = adversary(0, levels[0]), [features.UNKNOWN] * SEATS
    return game


def _random_bot(random: Random, seat: int, level: Level, models: int, casual: float) -> BotContext:
    personality = random.choice(PERSONALITIES) if random.random() < 0.15 else "balanced"
    bot = context_of(seat, level, personality, judged=models > 0)
    bot.trades = random.random() > 0.04
    if level == "smartest" and models:
        bot.model = random.randrange(models) if random.random() < 0.15 else 0
    elif level != "easy" and random.random() < casual:
        # People misjudge deals in ways of their own.
        bot.worths, share = CASUAL_WORTHS, random.uniform(0, 0.3)
        bot.style = replace(
            bot.style,
            judgement=BY_HEURISTICS,
            set_weight=random.uniform(0.7, 1.3),
            costly_set_bonus=random.uniform(-0.3, 0.2),
            rival_gain_weight=random.uniform(1, 2),
            accept_gain_share=share,
            offer_gain_share=share,
            min_set_ratio=random.choice((0, bot.style.min_set_ratio)),
        )
        if random.random() < 0.7:
            bot.style = replace(
                bot.style,
                price_margin=share / 2,
                max_buy_factor=9,
                lap_rent_reserve=0,
                share_per_past_deal=0,
                spare_deed_factor=0,
            )
    return bot
