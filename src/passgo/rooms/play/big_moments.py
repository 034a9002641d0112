"""The events that the table makes a moment of, and how much is at stake in each."""

from bisect import bisect_right
from typing import Literal

from passgo.engine import events as e
from passgo.engine.board import HOTEL, SET_OF, SPACES
from passgo.engine.decisions import Bill, Decision, Proposal
from passgo.engine.rules.rent import rent_for
from passgo.engine.table import Table
from passgo.rooms.protocol.messages import Moment

#: A set or hotel has a middling and then a large stake from these rents on.
_RENTS = (500, 1000)
#: A rent is ruinous from the first of these shares of all that its payer could raise.
_SHARES = (0.3, 0.5, 0.8)
_LEAST_RUINOUS_RENT = 100
_EVENTFUL = frozenset((e.Paid, e.Traded, e.FellShort, e.Jailed, e.WentOut, e.Won))
_STAKES: tuple[Literal[1, 2, 3], ...] = (1, 2, 3)


def moments_of(event: e.Event, before: Decision | None, table: Table) -> list[Moment]:
    """`table` is the position after the action, and `before` the decision that it answered."""
    if type(event) not in _EVENTFUL:
        return []
    match event:
        case e.Paid(int(payer), why="purchase" | "auction", space=int(space)):
            return _sets(table, payer, (space,))
        case e.Traded(maker, taker, give, take):
            return _sets(table, maker, take.deeds) + _sets(table, taker, give.deeds)
        case e.Paid(int(payer), why="hotel", space=int(space)):
            first = sum(table.level[street] == HOTEL for street in SET_OF[space]) == 1
            return [Moment("hotel", payer, _stake_of(space) if first else 1, space)]
        # A rent that became a debt has had its moment.
        case e.Paid(int(payer), _, amount, "rent", space) if not _settles(before):
            return _rent(payer, amount, table.worth(payer) + amount, space)
        case e.FellShort(seat, _, amount):
            bill = table.decision
            if isinstance(bill, Bill) and bill.why == "rent":
                return _rent(seat, amount, table.worth(seat), bill.space)
        case e.Jailed(seat):
            return [Moment("jail", seat, 1)]
        case e.WentOut(seat, _, resigned):
            return [Moment("out", seat, 1 if resigned else 3)]
        case e.Won(seat):
            return [Moment("win", seat, 3)]
    return []


def _settles(decision: Decision | None) -> bool:
    return isinstance(decision, (Bill, Proposal))


def _stake_of(deed: int) -> Literal[1, 2, 3]:
    most = rent_for(deed, len(SET_OF[deed]), HOTEL if SPACES[deed].house_price else 0)
    return _STAKES[bisect_right(_RENTS, most)]


def _sets(table: Table, seat: int, gained: tuple[int, ...]) -> list[Moment]:
    dearest = sorted({SET_OF[deed][-1] for deed in gained if table.holds_set(seat, deed)})
    return [Moment("set", seat, _stake_of(deed), deed) for deed in dearest]


def _rent(payer: int, amount: int, worth: int, space: int | None) -> list[Moment]:
    size = bisect_right(_SHARES, amount / max(worth, 1))
    if not size or amount < _LEAST_RUINOUS_RENT:
        return []
    return [Moment("rent", payer, _STAKES[size - 1], space, amount)]
