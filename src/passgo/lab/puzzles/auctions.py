"""A puzzle's auction: the player has one bid, against one rival whose limit is told."""

from typing import cast

from passgo.bots.live.debts import raise_plan
from passgo.engine import actions as a
from passgo.engine.decisions import Auction
from passgo.engine.table import Table


def raised_bid(table: Table, seat: int, amount: int) -> tuple[a.Action, ...]:
    """A bid, after the mortgages that it needs."""
    return (*(raise_plan(table, seat, amount) or ()), a.Bid(seat, amount))


def replies_to(table: Table, bid: a.Bid, rival_limit: int) -> tuple[a.Action, ...]:
    """The rest of the auction. `table` is from before the bid."""
    rival = cast("int", cast("Auction", table.decision).leader)
    over = bid.amount + table.settings.bid_step
    if over > rival_limit:
        return (a.Pass(rival),)
    return (*raised_bid(table, rival, over), a.Pass(bid.seat))
