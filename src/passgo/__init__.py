"""Pass Go: online Monopoly that anyone can host with one command.

The names here are the public API, which docs/api.md describes. The subpackages are private.
"""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from passgo import events
from passgo.engine.actions import (
    Accept,
    Action,
    Bankrupt,
    Bid,
    Build,
    Buy,
    Claim,
    Counter,
    Decline,
    EndTurn,
    Goods,
    Inflate,
    Mortgage,
    Offer,
    Pass,
    PayFine,
    Reject,
    Resign,
    Roll,
    Sell,
    SellSet,
    Timeout,
    Unmortgage,
    UseCard,
    Withdraw,
)  # fmt: skip
from passgo.engine.board import SET_OF, SPACES
from passgo.engine.formats.invalid import Invalid
from passgo.engine.formats.record import RefusedAt, read_record
from passgo.engine.game import Game, check
from passgo.engine.options import Option, options
from passgo.engine.refusal import Refused
from passgo.engine.table import Table
from passgo.engine.view import ForBid, ForBuy, ForDebt, ForManage, ForRoll, ForTrade, waiting

if TYPE_CHECKING:
    from passgo.lab.built_in_bot import BuiltInBot as Bot
    from passgo.lab.env.aec import Environment
    from passgo.lab.shipped_model import win_chances
else:

    def __getattr__(name: str) -> object:
        """These two need NumPy, which is slow to import."""
        if name == "Bot":
            from passgo.lab.built_in_bot import BuiltInBot as found  # noqa: N813
        elif name == "win_chances":
            from passgo.lab.shipped_model import win_chances as found
        else:
            raise AttributeError(f"module 'passgo' has no attribute {name!r}")
        globals()[name] = found
        return found

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__all__ = [
    "SET_OF", "SPACES", "Accept", "Action", "Bankrupt", "Bid", "Bot", "Build", "Buy", "Claim",
    "Counter", "Decline", "EndTurn", "ForBid", "ForBuy", "ForDebt", "ForManage", "ForRoll",
    "ForTrade", "Game", "Goods", "Inflate", "Invalid", "Mortgage", "Offer", "Option", "Pass",
    "PayFine", "Refused", "RefusedAt", "Reject", "Resign", "Roll", "Sell", "SellSet", "Table",
    "Timeout", "Unmortgage", "UseCard", "Withdraw", "check", "env", "events", "options",
    "read_record", "waiting", "win_chances",
]  # fmt: skip


def env(
    agents: int = 1,
    opponents: Sequence[str] = ("normal",) * 3,
    *,
    settings: Mapping[str, Any] | None = None,
    max_turns: int = 1000,
    render_mode: str | None = None,
) -> "Environment":
    """A PettingZoo AEC environment. It needs the `gym` extra."""
    try:
        from passgo.lab.env.aec import Environment
    except ModuleNotFoundError as error:
        hint = 'passgo.env needs the gym extra. In a clone: pip install ".[gym]"'
        raise ModuleNotFoundError(hint, name=error.name) from error
    return Environment(agents, opponents, settings, max_turns, render_mode)
