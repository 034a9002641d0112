"""Rents that rise every turn, so that the game comes to an end (H6, H7)."""

from passgo.engine.action_context import Play
from passgo.engine.actions import Inflate
from passgo.engine.board import tenth
from passgo.engine.events import RentsRose
from passgo.engine.refusal import Refusal
from passgo.engine.table import MOST_PERCENT, PAR, Table
from passgo.text.phrase import phrase


def inflated(table: Table, rent: int) -> int:
    return rent * table.rent_percent // PAR


def next_percent(percent: int) -> int:
    return min(percent + tenth(percent), MOST_PERCENT)


def on_new_turn(play: Play) -> None:
    table = play.table
    rising = table.rent_percent > PAR or 0 < table.settings.inflation_from <= table.turns
    if rising and table.rent_percent < MOST_PERCENT:
        rise(play)


def check_inflate(table: Table, _action: Inflate) -> Refusal | None:
    return None if table.rent_percent == PAR else Refusal("H7", phrase("refusal.already_rising"))


def rise(play: Play, _action: Inflate | None = None) -> None:
    play.table.rent_percent = percent = next_percent(play.table.rent_percent)
    play.events.append(RentsRose(percent))
