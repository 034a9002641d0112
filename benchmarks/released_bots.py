"""The last release's bots, from git history, at one simulated table with today's.

Their judgement is compiled as it was released. Each function by which the simulator asks a bot
gets a stand-in, which passes the question to the old code or the new by who has the seat.
"""

import io
import re
import sys
import tempfile
import zipfile
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from types import FunctionType
from typing import Any

import msgspec
import numpy as np
from msgspec.structs import asdict

from benchmarks.git_history import COMMIT, ROOT, archive
from passgo.bots import policy
from passgo.bots.bot_context import NO_MODEL, BotContext
from passgo.bots.heuristic import bidding
from passgo.bots.learned.model import Model
from passgo.bots.learned.network import Weights
from passgo.bots.memory import Memory
from passgo.bots.profiles import Level
from passgo.bots.search import deal_conditions, offering
from passgo.bots.search.counter_offers import will_counter
from passgo.bots.search.offering import NO_SWAP
from passgo.lab.referee import MAX_TURNS
from passgo.lab.simulator import compiled_network
from passgo.lab.simulator.bot_game import BotGame
from passgo.lab.simulator.games import TALLY_SIZE, play_games
from passgo.lab.simulator.runtime import seed_of
from passgo.playout.compiled import intrinsics
from passgo.playout.compiled.compiling import Compiler
from passgo.playout.compiled.numpy_records import as_record
from passgo.playout.fixed_lists import several
from passgo.playout.flat_table import SEATS
from passgo.playout.game import copy_into
from passgo.playout.rules.deals import Swap, is_payable

_PACKAGE = "passgo_released"
_FOLDER = tempfile.TemporaryDirectory()


def _unpack() -> None:
    package = Path(_FOLDER.name, _PACKAGE)
    zipfile.ZipFile(io.BytesIO(archive(ROOT, COMMIT, "src/passgo"))).extractall(package)
    for path in package.rglob("*.py"):
        source = re.sub(r"\b(from|import) passgo\b", rf"\1 {_PACKAGE}", path.read_text("utf-8"))
        path.write_text(source, "utf-8")
    (package / "__init__.py").write_text("")
    sys.path.append(_FOLDER.name)
    # Numba takes two tuples of the same fields for different types.
    _old("memory").Swap = Swap


def _old(module: str) -> Any:
    return import_module(f"{_PACKAGE}.bots.{module}")


_unpack()
_OldContext: Any = msgspec.defstruct(
    "_OldContext",
    [("memory", Memory, msgspec.field(default_factory=Memory))],
    bases=(_old("bot_context").BotContext,),
)
_WILL_COUNTER = _old("dealing.answering").will_counter
_WAY_OUT = _old("heuristic.jail").way_out
MODEL = Model.load(_old("learned.model").SHIPPED)


class _Either(BotContext):
    is_old: bool = False
    old: _OldContext = msgspec.field(default_factory=_OldContext)


class _MixedGame(BotGame):
    bots: list[_Either] = several(SEATS, _Either)  # type: ignore[assignment]


def released(seat: int, level: Level, model: int) -> BotContext:
    """`model` is the index at which the outlook has `MODEL`."""
    old = _old("bot_context").context_of(seat, level, judged=True)
    old.model = model if level == "smartest" else NO_MODEL
    return _Either(seat, is_old=True, old=old)


# `_stand_in` gives each copy of `_ask` its own two.
_ask_old: Any = None
_ask_new: Any = None


def _ask(table: Any, bot: Any, *more: Any) -> Any:
    if not bot.is_old:
        return _ask_new(table, bot, *more)
    copy_into(bot.old.memory, bot.memory)
    bot.old.top_bid = bot.top_bid
    return _ask_old(table, bot.old, *more)


def _no_offer(_table: Any, _bot: Any, _outlook: Any) -> tuple[Swap, int]:
    return NO_SWAP, 0


def _old_way_out(table: Any, bot: Any, _outlook: Any) -> int:
    return int(_WAY_OUT(table, bot))


def _old_will_counter(table: Any, bot: Any, swap: Swap, cash: int, price: int, count: int) -> bool:
    """At a real table the old bot also asks the rules, which know of debts."""
    payable = is_payable(table, bot.seat, swap, price)
    return payable and bool(_WILL_COUNTER(table, bot, swap, cash, price, count))


def _stand_in(new: Any, old: Any) -> FunctionType:
    # A copy, since the compiler would replace the function itself by its stand-in again.
    same = FunctionType(new.__code__, new.__globals__)
    return FunctionType(_ask.__code__, {**globals(), "_ask_new": same, "_ask_old": old})


def _compiler() -> Compiler:
    asked = {
        (policy, "policy"): ("purchase", "top_bid", "develop"),
        (bidding, "heuristic.bidding"): ("bid_for_deed", "bid_for_building"),
        (offering, "dealing.offering"): ("next_offer",),
        (deal_conditions, "dealing.terms"): ("objection", "price", "lifts"),
    }
    stand_ins = dict(compiled_network.STAND_INS)
    stand_ins[offering.debt_offer] = _stand_in(offering.debt_offer, _no_offer)
    stand_ins[policy.way_out] = _stand_in(policy.way_out, _old_way_out)
    stand_ins[will_counter] = _stand_in(will_counter, _old_will_counter)
    for (new, old), names in asked.items():
        for name in names:
            stand_ins[getattr(new, name)] = _stand_in(getattr(new, name), getattr(_old(old), name))
    for name in ("bits", "first_bit"):
        stand_ins[getattr(_old("holdings"), name)] = getattr(intrinsics, name)
    for name in ("begin", "add_position", "add_payment", "judge"):
        stand_ins[getattr(_old("learned.outlook"), name)] = getattr(compiled_network, name)
    return Compiler(stand_ins, inexact_modules=[compiled_network.__name__])


def _play(game: Any, start: Any, outlook: Any, seed: int, games: Any, tally: Any) -> None:
    """A kernel of this file's own, so that its machine code is kept apart from the simulator's."""
    play_games(game, start, outlook, seed, games, (MAX_TURNS, MAX_TURNS), tally)


_COMPILER = _compiler()


def tally_of(start: BotGame, games: int, seed: str, models: Sequence[Weights]) -> list[int]:
    """As `win_counts.tally_of`, for a table at which some seats may be `released`."""
    game, loaded = as_record(_MixedGame(log=[0])), as_record(_MixedGame(**asdict(start)))
    tally, outlook = np.zeros(TALLY_SIZE, np.int64), compiled_network.outlook_record(models)
    _COMPILER.kernel(_play)(game, loaded, outlook, seed_of(seed), (0, games), tally)
    return tally.tolist()
