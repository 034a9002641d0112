"""What a game's results tell beyond its last position: each exit, and the board at its height."""

from passgo.engine.board import DEEDS, SPACES
from passgo.engine.building_plans import MORTGAGED
from passgo.engine.decisions import Bill, Decision
from passgo.engine.events import Event, TurnBegan, WentOut
from passgo.engine.table import Player, Table
from passgo.engine.view import Estates
from passgo.rooms.protocol.messages import HeightView
from passgo.rooms.state import Exit, Height, RoomState

_MORTGAGE_WEIGHT = -2


def note(
    state: RoomState, table: Table, before: Decision | None, events: list[Event], turn: int
) -> None:
    """Call after each action, with the decision that it answered and the turn that it was in."""
    for event in events:
        if isinstance(event, WentOut):
            owed, space = (before.amount, before.space) if isinstance(before, Bill) else (0, None)
            state.seats[event.seat].exit = Exit(turn, event.heir, event.resigned, owed, space)
        elif isinstance(event, TurnBegan):
            _note_height(state, table)


def _note_height(state: RoomState, table: Table) -> None:
    score = _score(table)
    if score > (state.height.score if state.height else 0):
        levels = [
            MORTGAGED if off else level
            for level, off in zip(table.level, table.mortgaged, strict=True)
        ]
        state.height = Height(table.turns, score, table.owner.copy(), levels)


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
        [Player(0) for _ in state.seats],
        height.owners,
        [max(level, 0) for level in height.levels],
        [level == MORTGAGED for level in height.levels],
    )
    return HeightView(height.turn, Estates().at(table).deeds)
