"""Each person's games, rating and rivals. They outlive the rooms."""

from collections.abc import Sequence
from itertools import groupby
from typing import Literal, NamedTuple

import msgspec

from passgo.bots.profiles import Level
from passgo.rooms.state import Rating, Token, Unrated
from passgo.server import rating
from passgo.server.store.errors import Damaged
from passgo.server.store.rows import Query, Statement, Transaction

#: `none` is for someone who was still in when the host abandoned the game.
Fate = Literal["won", "lost", "none"]
_NEWEST = 2**31 - 1


class Career(NamedTuple):
    games: int = 0
    wins: int = 0
    losses: int = 0
    rated: int = 0
    mu: float = rating.START.mu
    sigma: float = rating.START.sigma

    @property
    def skill(self) -> rating.Skill:
        return rating.Skill(self.mu, self.sigma)

    @property
    def shown(self) -> Rating | None:
        return rating.shown(self.skill, self.rated) if self.rated else None


class Result(msgspec.Struct):
    """A row of `results`, from its third column on."""

    seat: int
    name: str
    token: Token
    level: Level | None
    outcome: Fate
    place: int | None
    person: str | None = None
    #: Which of the person's games this is, from 1.
    number: int | None = None
    rating: float | None = None
    change: float | None = None


class Meeting(NamedTuple):
    person: str
    rival: str
    name: str
    ahead: int
    behind: int


class CountedGame(NamedTuple):
    id: str
    room: str
    date: float
    turns: int
    unrated: Unrated | None
    results: list[Result]
    #: With this game in them.
    careers: dict[str, Career]
    meetings: list[Meeting]


class Totals(msgspec.Struct):
    games: int
    wins: int
    losses: int
    rated: int
    rating: Rating | None


class PastPlayer(msgspec.Struct):
    #: Empty for someone who has deleted their data.
    name: str
    token: Token
    level: Level | None


class PastGame(msgspec.Struct):
    number: int
    #: Seconds since 1970.
    date: float
    #: The room, while it is kept.
    code: str | None
    #: The room's game is over, and so has a review.
    over: bool
    turns: int
    unrated: Unrated | None
    seat: int
    outcome: Fate
    place: int | None
    #: After the game, if it counted.
    rating: float | None
    change: float | None
    accuracy: float | None
    #: The accuracy is yet to be worked out.
    pending: bool
    players: list[PastPlayer]


class Rival(msgspec.Struct):
    """`ahead` counts the games in which the page's owner outlasted them."""

    name: str
    games: int
    ahead: int
    behind: int
    date: float


def _player(row: Sequence[object]) -> dict[str, object]:
    return dict(zip(PastPlayer.__struct_fields__, row[-3:], strict=True))


def _marks(count: int) -> str:
    return ", ".join(f"${at + 1}" for at in range(count))


class Careers:
    def __init__(self, read: Query, write: Transaction) -> None:
        self._read = read
        self._write = write

    async def of(self, person: str) -> Career:
        sql = f"SELECT {', '.join(Career._fields)} FROM careers WHERE person = $1"
        rows = await self._read(sql, person)
        return Career(*rows[0]) if rows else Career()

    async def rating_of(self, person: str) -> Rating | None:
        """Damage here must keep nobody from a table."""
        try:
            return (await self.of(person)).shown
        except (Damaged, TypeError, ValueError, OverflowError):
            return None

    async def is_forgotten(self, person: str) -> bool:
        return bool(await self._read("SELECT 1 FROM forgotten WHERE person = $1", person))

    async def uncounted(self, *, code: str = "", person: str = "") -> list[tuple[str, float]]:
        """Rooms with their dates, oldest first: one, a person's, or else all."""
        sql = "SELECT code, played FROM uncounted JOIN rooms USING (code) {} ORDER BY played"
        if code:
            rows = await self._read(sql.format("WHERE code = $1"), code)
        elif person:
            theirs = "SELECT 1 FROM places WHERE person = $1 AND places.code = uncounted.code"
            rows = await self._read(sql.format(f"WHERE EXISTS ({theirs})"), person)
        else:
            rows = await self._read(sql.format(""))
        return [(code, played) for code, played in rows]

    async def has_counted(self, game: str) -> bool:
        return bool(await self._read("SELECT 1 FROM games WHERE id = $1", game))

    async def skip(self, code: str) -> None:
        await self._write([("DELETE FROM uncounted WHERE code = $1", code)])

    async def count(self, game: CountedGame) -> None:
        """All or nothing. It fails if this game, or any of its people's, has just been counted."""
        statements: list[Statement] = [(f"INSERT INTO games VALUES ({_marks(5)})", *game[:5])]
        for entry, result in sorted(enumerate(game.results), key=lambda e: e[1].person or ""):
            values = (game.id, entry, *msgspec.structs.astuple(result), None)
            statements.append((f"INSERT INTO results VALUES ({_marks(len(values))})", *values))
        changes = ", ".join(f"{field} = excluded.{field}" for field in Career._fields)
        for person, career in sorted(game.careers.items()):
            statements += [
                # This fails on the key if they have just deleted their data.
                ("INSERT INTO forgotten SELECT person FROM forgotten WHERE person = $1", person),
                (
                    (
                        f"INSERT INTO careers VALUES ({_marks(7)})"
                        f" ON CONFLICT (person) DO UPDATE SET {changes}"
                    ),
                    person,
                    *career,
                ),
            ]
        statements += [
            (
                (
                    "INSERT INTO meetings VALUES ($1, $2, $3, 1, $4, $5, $6)"
                    " ON CONFLICT (person, rival) DO UPDATE SET name = $3,"
                    " games = meetings.games + 1,"
                    " ahead = meetings.ahead + $4, behind = meetings.behind + $5, date = $6"
                ),
                *meeting,
                game.date,
            )
            for meeting in game.meetings
        ]
        statements += [
            (
                (
                    "INSERT INTO unreviewed SELECT code, $2 FROM rooms WHERE code = $1"
                    " ON CONFLICT DO NOTHING"
                ),
                game.room,
                game.id,
            ),
            ("DELETE FROM uncounted WHERE code = $1", game.room),
        ]
        await self._write(statements)

    async def totals(self, person: str) -> Totals:
        career = await self.of(person)
        return Totals(*career[:4], career.shown)

    async def games(self, person: str, most: int, before: int = _NEWEST) -> list[PastGame]:
        """Newest first."""
        rows = await self._read(
            "SELECT mine.number, date, code, coalesce(phase = 'over', true), turns, unrated,"
            " mine.seat, mine.outcome, mine.place, mine.rating, mine.change, mine.accuracy,"
            " EXISTS (SELECT 1 FROM unreviewed WHERE unreviewed.code = room),"
            " seats.name, seats.token, seats.level"
            " FROM (SELECT * FROM results WHERE person = $1 AND number < $2"
            " ORDER BY number DESC LIMIT $3) AS mine JOIN games ON id = mine.game"
            " LEFT JOIN rooms ON code = room"
            " JOIN results AS seats ON seats.game = mine.game AND seats.entry = seats.seat"
            " ORDER BY mine.number DESC, seats.seat",
            person,
            min(before, _NEWEST),
            most,
        )
        listed = [
            dict(zip(PastGame.__struct_fields__, (*game, [*map(_player, seats)]), strict=True))
            for game, seats in groupby(rows, lambda row: tuple(row[:-3]))
        ]
        try:
            # Not strictly, since SQLite has numbers for true and false.
            return msgspec.convert(listed, list[PastGame], strict=False)
        except msgspec.ValidationError as error:
            raise Damaged(f"a result cannot be read: {error}") from None

    async def rivals(self, person: str, most: int = _NEWEST) -> list[Rival]:
        """The latest first."""
        rows = await self._read(
            "SELECT name, games, ahead, behind, date FROM meetings WHERE person = $1"
            " ORDER BY date DESC LIMIT $2",
            person,
            most,
        )
        return [Rival(*row) for row in rows]

    async def rooms(self, person: str) -> list[str]:
        rows = await self._read("SELECT code FROM places WHERE person = $1", person)
        return [code for (code,) in rows]


def forgetting(person: str) -> Sequence[Statement]:
    """What deletes a person's name and career. Other people keep their games, less that name."""
    mine = "SELECT game FROM results WHERE person = $1"
    shared = "SELECT 1 FROM results AS other WHERE other.game = results.game AND other.person <> $1"
    alone = f"{mine} AND NOT EXISTS ({shared})"
    own_rooms = (
        "SELECT code, played, -1000000000 FROM places JOIN rooms USING (code) WHERE person = $1"
        " AND NOT EXISTS (SELECT 1 FROM places AS other"
        " WHERE other.code = rooms.code AND other.person <> $1)"
    )
    statements = (
        "INSERT INTO forgotten VALUES ($1) ON CONFLICT DO NOTHING",
        f"DELETE FROM games WHERE id IN ({alone})",
        f"DELETE FROM results WHERE game IN ({alone})",
        (
            "UPDATE results SET name = '', person = NULL, number = NULL, rating = NULL,"
            " change = NULL, accuracy = NULL WHERE person = $1"
        ),
        (
            "DELETE FROM meetings WHERE rival = $1"
            " AND person IN (SELECT rival FROM meetings WHERE person = $1)"
        ),
        "DELETE FROM meetings WHERE person = $1",
        "DELETE FROM careers WHERE person = $1",
        "DELETE FROM people WHERE person = $1",
        # A running room cannot be deleted from outside, so the next hourly round does it.
        (
            f"INSERT INTO ages {own_rooms} ON CONFLICT (code)"
            " DO UPDATE SET played = excluded.played, since = excluded.since"
        ),
        "DELETE FROM places WHERE person = $1",
    )
    return [(sql, person) for sql in statements]
