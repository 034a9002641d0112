"""An event's rounds: drawing, starting, timing and scoring them. Each may raise `EventError`."""

import random
from collections.abc import Callable, Sequence
from typing import TypeVar

from passgo.engine import settings as rules
from passgo.text.phrase import phrase
from passgo.tournaments import seating
from passgo.tournaments.standings import standings
from passgo.tournaments.state import (
    FEWEST_PLAYERS,
    EventError,
    EventSettings,
    Round,
    SeatResult,
    Table,
    Tournament,
)

T = TypeVar("T")


def require_not_over(event: Tournament) -> None:
    if event.phase == "over":
        raise EventError(phrase("entry.over"))


def require_a_break(event: Tournament) -> None:
    if event.playing:
        raise EventError(phrase("entry.playing"))


def configure(event: Tournament, settings: EventSettings) -> None:
    """They hold from the next round."""
    if settings == event.settings:
        return
    require_not_over(event)
    played = sum(not each.final for each in event.rounds)
    if settings.rounds < played:
        raise EventError(phrase("entry.rounds_played", count=played))
    shape = (settings.rounds, settings.final)
    if played < len(event.rounds) and shape != (event.settings.rounds, event.settings.final):
        raise EventError(phrase("entry.playing"))
    event.settings = settings
    keep_draw_true(event)


def draw(event: Tournament) -> Round:
    """Seat the coming round, unless that has been done."""
    require_not_over(event)
    require_a_break(event)
    if len(event.active()) < _fewest(event):
        raise EventError(phrase("entry.too_few", count=_fewest(event)))
    event.draw = event.draw or _drawn(event)
    return event.draw


def _fewest(event: Tournament) -> int:
    return rules.FEWEST_PLAYERS if event.rounds else FEWEST_PLAYERS


def _is_final(event: Tournament) -> bool:
    return len(event.rounds) >= event.settings.rounds


def _to_be_seated(event: Tournament) -> list[int]:
    if not _is_final(event):
        return event.active()
    ranked = (row.player for row in standings(event))
    return [key for key in ranked if event.players[key].status == "in"][: event.settings.final]


def _history(event: Tournament) -> list[seating.Seating]:
    return [[table.players for table in each.tables] for each in event.rounds]


def _drawn(event: Tournament) -> Round:
    players, history = _to_be_seated(event), _history(event)
    if _is_final(event):
        table = seating.rotated(players, seating.seats_had(history), random.Random(event.seed))
        return Round([Table(table)], final=True)
    tables = seating.seat_round(players, history, event.seed, event.settings.rounds)
    return Round(list(map(Table, tables)))


def keep_draw_true(event: Tournament) -> None:
    """Call after a change to who should be in the coming round.

    People may have sat down already, so they move only to avoid a second meeting, and not even
    for that once the organiser has swapped anyone.
    """
    if not (old := event.draw):
        return
    players, tables = _to_be_seated(event), [table.players for table in old.tables]
    if event.phase == "over" or len(players) < _fewest(event):
        event.draw = None
    elif old.final == _is_final(event) and set(players) == set().union(*tables):
        return
    elif old.final or _is_final(event):
        event.draw = _drawn(event)
    else:
        history = _history(event)
        tables = seating.mended(tables, players, history)
        if not old.swapped and (met := seating.meetings(tables, history)):
            fresh = [table.players for table in _drawn(event).tables]
            tables = fresh if seating.meetings(fresh, history) < met else tables
        old.tables = list(map(Table, tables))


def swap(event: Tournament, player: int, table: int, seat: int) -> None:
    """The player takes that seat, and whoever had it takes theirs."""
    drawn = draw(event)
    if (own := drawn.table_of(player)) is None:
        raise EventError(phrase("entry.not_seated"))
    old, new = drawn.tables[own].players, _numbered(drawn.tables, table).players
    if seat >= len(new):
        raise EventError(phrase("room.no_seat"))
    at = old.index(player)
    old[at], new[seat], drawn.swapped = new[seat], player, True


def start(event: Tournament, number: int | None, date: float, new_code: Callable[[], str]) -> None:
    """Nothing happens if the round with that `number` has already started."""
    if number is not None and 0 < number <= len(event.rounds):
        return
    if number not in (None, len(event.rounds) + 1):
        raise EventError(phrase("entry.other_round"))
    begun, seconds = draw(event), 60.0 * event.settings.minutes
    begun.began, begun.bell = date, date + seconds
    begun.rents_rise_for = seconds / 4 * event.settings.rising_rents
    for table in begun.tables:
        table.room = new_code()
    event.rounds.append(begun)
    event.draw = None


def playing(event: Tournament, number: int | None) -> Round:
    if not event.playing or number not in (None, len(event.rounds)):
        raise EventError(phrase("entry.other_round" if event.playing else "entry.not_playing"))
    return event.playing


def pause(running: Round, date: float, *, on: bool) -> None:
    if running.paused_at is None:
        running.paused_at = date if on else None
    elif not on:
        running.bell += date - running.paused_at
        running.paused_at = None


def add_time(running: Round, date: float, minutes_in_all: int) -> None:
    """After the bell, the tables that are still playing get those minutes from now."""
    if (minutes := minutes_in_all - running.added_minutes) > 0:
        running.bell = max(running.bell, running.time(date)) + 60 * minutes
        running.added_minutes = minutes_in_all


def ring(running: Round, date: float) -> None:
    running.bell = min(running.bell, running.time(date))


def record(event: Tournament, room: str, result: Sequence[SeatResult]) -> None:
    """A table's first result is its only one."""
    for table in event.rounds[-1].tables:
        if table.room == room and table.played is None:
            table.played = list(result)


def _numbered(among: Sequence[T], number: int) -> T:
    if not 0 < number <= len(among):
        raise EventError(phrase("entry.no_table"))
    return among[number - 1]


def table_at(event: Tournament, number: int, table: int) -> Table:
    return _numbered(_numbered(event.rounds, number).tables, table)


def correct(event: Tournament, table: Table, result: Sequence[SeatResult] | None) -> None:
    """Of `left`, only whether someone is out counts. None goes back to the result as played."""
    if table.played is None:
        raise EventError(phrase("entry.no_result"))
    if result is not None and len(result) != len(table.players):
        raise EventError(phrase("entry.seats", count=len(table.players)))
    corrected = [
        SeatResult(0, old.left or len(table.players), new.came) if new.left else new
        for old, new in zip(table.played, result or table.played, strict=True)
    ]
    table.correction = None if corrected == table.played else corrected
    keep_draw_true(event)


def wind_up(event: Tournament) -> None:
    """No more rounds. One that is being played goes on to its bell."""
    event.ended, event.draw = True, None


def end(event: Tournament) -> None:
    require_a_break(event)
    wind_up(event)
