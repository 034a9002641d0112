"""A bot's seat, style and memory, which all of its decisions use."""

import msgspec

from passgo.bots.heuristic.valuation_weights import CASUAL_WORTHS, WORTHS, Worths
from passgo.bots.memory import Memory
from passgo.bots.profiles import RIVAL_STYLES, Level, Personality, Style, style_of
from passgo.bots.search.shortlist import Shortlist
from passgo.bots.search.workspace import Workspace
from passgo.engine.board import SIZE
from passgo.engine.rules.throws import TOTALS
from passgo.playout.deed_masks import COLOURS, DeedMask, bits, deeds_in, mask_of
from passgo.playout.flat_table import RENTS, FlatTable

_DEAREST = mask_of(deeds_in(colour)[-1] for colour in COLOURS)
_ONE_THROW_FROM = tuple(mask_of((at + n) % SIZE for n in TOTALS) for at in range(SIZE))
NO_MODEL = -1


class BotContext(msgspec.Struct):
    seat: int = 0
    style: Style = Style()
    #: The style before the personality shifted it.
    level: Style = Style()
    worths: list[Worths] = msgspec.field(default_factory=lambda: WORTHS)
    #: How it takes rivals to judge deals, for each way of pricing, and a casual player's worths.
    rivals: list[Style] = msgspec.field(default_factory=lambda: RIVAL_STYLES)
    casual_worths: list[Worths] = msgspec.field(default_factory=lambda: CASUAL_WORTHS)
    #: The index of its model in the `Outlook`, or `NO_MODEL`.
    model: int = NO_MODEL
    trades: bool = True
    #: A bit for each seat that it must not pester.
    people: int = 0
    seed: int = 0
    #: Whether it has had a `manage` decision. After that it builds and trades before a throw
    #: only in jail.
    managed: bool = False
    #: Its limit in the open auction of a deed.
    top_bid: int = 0
    memory: Memory = msgspec.field(default_factory=Memory)
    shortlist: Shortlist = msgspec.field(default_factory=Shortlist)
    work: Workspace = msgspec.field(default_factory=Workspace)


def context_of(
    seat: int, level: Level, personality: Personality = "balanced", *, judged: bool = False
) -> BotContext:
    """Smartest is Expert unless it is `judged` by a model."""
    if level == "smartest" and not judged:
        level = "expert"
    model = 0 if level == "smartest" else NO_MODEL
    worths = CASUAL_WORTHS if level == "easy" else WORTHS
    return BotContext(seat, style_of(level, personality), style_of(level), worths, model=model)


def reserve(table: FlatTable, style: Style, seat: int) -> int:
    """The cash to keep in hand: more as rivals build, and all that it owes."""
    kept = float(style.reserve)
    threats = table.all_sets & ~table.sets[seat]
    if threats:
        worst = threats & _DEAREST if table.rules.even_building else threats
        kept += style.worst_rent_reserve * worst_rent(table, worst)
        if style.next_throw_reserve:
            kept += style.next_throw_reserve * worst_rent(
                table, threats & _ONE_THROW_FROM[table.at[seat]]
            )
    return int(kept) + table.owed[seat]


def worst_rent(table: FlatTable, streets: DeedMask) -> int:
    worst = 0
    for street in bits(streets):
        worst = max(worst, RENTS[street][table.level[street]])
    return worst


def seeded_noise(table: FlatTable, bot: BotContext, about: int) -> float:
    """A pseudo-random number from -1 to 1, fixed by the seed, seat, turn and `about`."""
    mixed = (bot.seed + bot.seat * 7919 + table.turns * 104_729 + about * 1_299_709) & 0x7FFFFFFF
    for _ in range(2):
        mixed = (mixed ^ mixed >> 15) * 0x2C1B3C6D & 0x7FFFFFFF
    return mixed / 2**30 - 1
