"""What a game's results tell beyond its last position: each exit, and the board at its height."""

from typing import NamedTuple, Self

from passgo.engine.board import DEEDS, SPACES
from passgo.engine.building_plans import MORTGAGED
from passgo.engine.decisions import Bill, Decision
from passgo.engine.events import Event, TurnBegan, WentOut
from passgo.engine.table import Player, Table
from passgo.engine.view import Estates
from passgo.rooms.protocol.messages import HeightView
from passgo.rooms.state import Exit, Height, RoomState

_MORTGAGE_WEIGHT = -2


class Before(NamedTuple):
    """What `note` needs of the position before an action."""

    turn: int
    decision: Decision | None
    #: The debtor's deeds, which a bankruptcy takes off the table.
    deeds: tuple[int, ...]

    @classmethod
    def of(cls, table: Table) -> Self:
        bill = table.decision
        deeds = table.deeds_of(bill.seat) if isinstance(bill, Bill) else ()
        return cls(table.turns, bill, tuple(deeds))


def note(state: RoomState, table: Table, before: Before, events: list[Event]) -> None:
    """Call after each action."""
    turn, bill, deeds = before
    for event in events:
        if isinstance(event, WentOut):
            debt = (bill.amount, bill.space, bill.why, deeds) if isinstance(bill, Bill) else ()
            state.seats[event.seat].exit = Exit(turn, event.heir, event.resigned, *debt)
        elif isinstance(event, TurnBegan):
            _note_height(state, table)


def _note_height(state: RoomState, table: Table) -> None:
    score = _score(table)
    if score > (state.height.score if state.height else 0):
        levels = [
            MORTGAGED if off else level
            for level, off in zip(table.level, table.mortgaged, strict=True)
        ]
        jailed = tuple(at for at, player in enumerate(table.players) if player.jail is not None)
        state.height = Height(
            table.turns, score, table.owner.copy(), levels, table.rent_percent, jailed
        )


def _score(table: Table) -> int:
    """A board is at its height with much built, little mortgaged and many players still in."""
    spent = sum(
        SPACES[deed].price * (_MORTGAGE_WEIGHT if table.mortgaged[deed] else 1)
        + SPACES[deed].house_price * table.level[deed]
        for deed in DEEDS
        if table.owner[deed] is not None
    )
    return spent * len(table.seats_in())


def height_view(state: RoomState) -> HeightView | None:
    if not (height := state.height):
        return None
    table = Table(
        state.rules,
        [Player(0, jail=0 if at in height.jailed else None) for at in range(len(state.seats))],
        height.owners,
        [max(level, 0) for level in height.levels],
        [level == MORTGAGED for level in height.levels],
        rent_percent=height.rent_percent,
    )
    return HeightView(height.turn, Estates().at(table).deeds, height.rent_percent)
