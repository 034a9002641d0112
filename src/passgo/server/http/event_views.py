"""An event as its pages see it. Each field is copied by name, so no secret leaks by default."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from msgspec.structs import replace

from passgo.engine.actions import Goods
from passgo.engine.board import SPACES
from passgo.engine.events import Traded, TurnBegan
from passgo.rooms.protocol.messages import Beat, Listing
from passgo.rooms.state import TOKENS
from passgo.server.http import event_schemas as api
from passgo.server.runtime.event_desk import KnownEvent
from passgo.server.runtime.event_rounds import as_it_stands
from passgo.tournaments.points import scores
from passgo.tournaments.standings import Standing, season, standings
from passgo.tournaments.state import Round, Table, Tournament

#: Where a spreadsheet that splits at semicolons would find a formula.
_LATER_FORMULA = re.compile(r"""(?<=;)(?=[\s"]*[=+\-@])""")
_MONTHS = (
    "january february march april may june july august september october november december"
    " januar februar märz mrz mai juni juli oktober dezember janvier février mars avril juin"
    " juillet août septembre octobre novembre décembre enero febrero marzo abril mayo junio julio"
    " agosto septiembre octubre noviembre diciembre"
)
_TRUTHS = ("true", "false", "wahr", "falsch", "vrai", "faux", "verdadero", "falso")
_WORD_AND_NUMBER = re.compile(r"([^\W\d]{3,})[\s.,/-]*\d[\d\s.,/-]*")


def _number(points: Fraction) -> float:
    return int(points) if points.denominator == 1 else round(float(points), 2)


def _numbers(points: Iterable[Fraction | None]) -> list[float | None]:
    return [None if each is None else _number(each) for each in points]


def whole(known: KnownEvent) -> api.EventView:
    event = known.event
    return api.EventView(
        code=event.code,
        version=known.version,
        name=event.name,
        date=event.date,
        phase=event.phase,
        settings=event.settings,
        players=[api.EventPlayer(key, p.name, p.status) for key, p in event.players.items()],
        rounds=[_round(event, each, number) for number, each in enumerate(event.rounds, 1)],
        draw=_round(event, event.draw, len(event.rounds) + 1) if event.draw else None,
        standings=[_standing(event, row) for row in known.standings.values()],
        previous=event.previous,
        next=event.next,
    )


def _round(event: Tournament, shown: Round, number: int) -> api.EventRound:
    tables = [_table(event, shown, table, at) for at, table in enumerate(shown.tables, 1)]
    return api.EventRound(number, shown.final, shown.over, tables)


def _table(event: Tournament, of: Round, table: Table, number: int) -> api.EventTable:
    seats = [
        api.EventSeat(key, event.players[key].name, token)
        for key, token in zip(table.players, TOKENS, strict=False)
    ]
    view = api.EventTable(number, [seat.name for seat in seats], seats)
    view.room = table.room if of.opened else None
    view.state = "over" if table.played else "live" if table.room else "drawn"
    view.corrected, result = table.correction is not None, table.result or []
    for seat, ended, score in zip(seats, result, scores(result), strict=False):
        seat.assets, seat.place, seat.points = ended.assets, score.place, _number(score.points)
        seat.out, seat.came = bool(ended.left), ended.came
        view.winner = seat.player if score.won else view.winner
    return view


def _standing(event: Tournament, row: Standing) -> api.EventStanding:
    player = event.players[row.player]
    return api.EventStanding(
        player=row.player,
        name=player.name,
        place=row.place,
        points=_number(row.points),
        wins=row.wins,
        assets=row.assets,
        by_round=_numbers(row.by_round),
        final_place=row.final_place,
        corrected=row.corrected,
        withdrawn=player.status == "withdrawn",
    )


def clock(event: Tournament, date: float) -> api.EventClock | None:
    if not (running := event.playing):
        return None
    left = round(1000 * max(0.0, running.bell - running.time(date)))
    return api.EventClock(left, running.paused_at is not None, running.added_minutes)


def pulse(known: KnownEvent, person: str, date: float) -> api.EventPulse:
    event, key = known.event, known.event.player_of(person)
    return api.EventPulse(
        code=event.code,
        version=known.version,
        name=event.name,
        phase=event.phase,
        players=len(event.active()),
        round=len(event.rounds),
        final=bool(event.rounds) and event.rounds[-1].final,
        clock=clock(event, date),
        organiser=person in event.organisers,
        you=None if key is None else _you(known, key),
        next=event.next,
    )


def _you(known: KnownEvent, key: int) -> api.EventYou:
    # Before the first round, each join would rank the whole hall for nothing.
    event, row = known.event, known.standings.get(key) if known.event.rounds else None
    player, current = event.players[key], event.playing or event.draw
    you = api.EventYou(key, player.name, player.status, None, None, _place(row), 0)
    you.points = _number(row.points) if row else 0
    if player.status != "removed" and current and (at := current.table_of(key)) is not None:
        table = current.tables[at]
        you.table, you.room = at + 1, table.room if current.opened and not table.played else None
    return you


def _place(row: Standing | None) -> int | None:
    has_result = row and (row.final_place or any(each is not None for each in row.by_round))
    return row.place if row and has_result else None


def live(known: KnownEvent, listings: Mapping[str, Listing], date: float) -> api.EventLive:
    event, running = known.event, known.event.playing
    if not running:
        rows = [_standing(event, row) for row in known.standings.values()]
        return api.EventLive(known.version, None, [], rows)
    as_if = replace(running, tables=[_if_ended(t, listings.get(t.room)) for t in running.tables])
    projected = replace(event, rounds=[*event.rounds[:-1], as_if])
    tables = _round(projected, as_if, len(event.rounds)).tables
    for view, table in zip(tables, running.tables, strict=True):
        if listing := listings.get(table.room):
            _add_progress(view, listing, date)
    rows = [_standing(event, row) for row in standings(projected)]
    return api.EventLive(known.version, clock(event, date), tables, rows)


def _if_ended(table: Table, listing: Listing | None) -> Table:
    if table.played or not (listing and listing.progress):
        return table
    return replace(table, played=as_it_stands(listing.progress))


def _add_progress(view: api.EventTable, listing: Listing, date: float) -> None:
    if not (progress := listing.progress):
        return
    view.turns, view.deals = listing.turns, progress.deals
    if listing.phase == "live":
        view.state = "last_round" if listing.called else "live"
        view.waiting_ms = (
            0 if listing.paused else round(1000 * max(0, date - progress.waiting_since))
        )
        for at, (seat, now) in enumerate(zip(view.seats, progress.seats, strict=False)):
            seat.away, seat.stand_in, seat.waited_on = now.away, now.stand_in, at in listing.waiting


def deals(table: Table, log: Iterable[Beat]) -> api.EventDeals:
    found, turn = [], 1
    for beat in log:
        match beat.event:
            case TurnBegan(number=number):
                turn = number
            case Traded(maker, taker, give, take):
                sides = table.players[maker], table.players[taker]
                found.append(api.EventDeal(turn, *sides, give, take, _value(give), _value(take)))
    return api.EventDeals(found)


def _value(goods: Goods) -> int:
    return goods.cash + sum(SPACES[deed].price for deed in goods.deeds)


def listed(event: Tournament, person: str) -> api.ListedEvent:
    key = event.player_of(person)
    row = next((row for row in standings(event) if row.player == key), None) if key else None
    players = sum(player.status != "removed" for player in event.players.values())
    return api.ListedEvent(
        event.code,
        event.name,
        event.date,
        event.phase,
        players,
        person in event.organisers,
        _place(row),
    )


def season_table(runs: Sequence[Tournament], person: str) -> api.EventSeason:
    rows = [
        api.SeasonStanding(
            name=row.name,
            place=row.place,
            points=_number(row.points),
            titles=row.titles,
            wins=row.wins,
            by_run=_numbers(row.by_run),
            is_you=row.person == person,
        )
        for row in season(runs)
    ]
    return api.EventSeason([listed(event, person) for event in runs], rows)


def as_text(name: str) -> str:
    """A name as a cell that no spreadsheet takes for a formula, a number or a date.

    >>> as_text("Ada"), as_text("=1+1"), as_text("007"), as_text("a;=1")
    ('Ada', "'=1+1", "'007", "a;'=1")
    """
    plain = unicodedata.normalize("NFKC", name).lower()
    # A second April is "April 2".
    is_date = (found := _WORD_AND_NUMBER.fullmatch(plain)) and f" {found[1]}" in f" {_MONTHS}"
    is_word = plain[:1].isalpha() and plain not in _TRUTHS and not is_date
    return ("" if is_word or not name else "'") + _LATER_FORMULA.sub("'", name)


def standings_csv(known: KnownEvent) -> bytes:
    """With a byte order mark, without which Excel misreads accents."""
    event, text = known.event, io.StringIO()
    writer = csv.writer(text)
    played = [f"round_{at}" for at, each in enumerate(event.rounds, 1) if not each.final]
    more = ("final_place", "corrected", "withdrawn")
    writer.writerow(["place", "name", "points", "wins", "assets", *played, *more])
    for row in (_standing(event, each) for each in known.standings.values()):
        marks = ("yes" if mark else "" for mark in (row.corrected, row.withdrawn))
        totals = (row.points, row.wins, row.assets)
        writer.writerow(
            [row.place, as_text(row.name), *totals, *row.by_round, row.final_place, *marks]
        )
    return text.getvalue().encode("utf-8-sig")
