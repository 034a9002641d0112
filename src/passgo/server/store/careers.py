"""Each person's games, rating and rivals. They outlive the rooms."""

from collections.abc import Sequence
from itertools import groupby
from typing import Literal, NamedTuple

import msgspec

from passgo.bots.profiles import Level
from passgo.rooms.state import Rating, Token, Unrated
from passgo.server import rating
from passgo.server.store import notices, puzzle_schema
from passgo.server.store.admin_requests import in_rooms_of
from passgo.server.store.errors import Damaged
from passgo.server.store.rows import Query, Statement, Transaction

#: `none` is for someone who was still in when the host abandoned the game.
Fate = Literal["won", "lost", "none"]
_NEWEST = 2**31 - 1

_LAST_RATED = (
    "coalesce((SELECT {} FROM results AS last WHERE last.person = results.person"
    " AND rating IS NOT NULL ORDER BY number DESC LIMIT 1), {})"
)
_CAREERS = (
    "SELECT person, count(*), sum(outcome = 'won'), sum(outcome = 'lost'), count(rating),"
    f" {_LAST_RATED.format('rating', rating.START.mu)}{{}}"
    " FROM results WHERE person IS NOT NULL GROUP BY person"
)
_OUTLASTED = (
    "CASE WHEN {1}.outcome = 'lost' AND coalesce({0}.place, 0) < {1}.place THEN 1 ELSE 0 END"
)
_AHEAD, _BEHIND = _OUTLASTED.format("mine", "theirs"), _OUTLASTED.format("theirs", "mine")
#: Each two people who began a game together, both ways round.
_PAIRS = (
    "results AS mine JOIN results AS theirs USING (game) JOIN games ON id = game"
    " WHERE mine.person <> theirs.person AND mine.entry = mine.seat AND theirs.entry = theirs.seat"
)
_MEET = (
    f"INSERT INTO meetings SELECT mine.person, theirs.person, theirs.name, 1, {_AHEAD}, {_BEHIND},"
    f" date FROM {_PAIRS} {{}} ON CONFLICT (person, rival) DO UPDATE SET name = excluded.name,"
    " games = meetings.games + 1, ahead = meetings.ahead + excluded.ahead,"
    " behind = meetings.behind + excluded.behind, date = excluded.date"
)


def _differ(one: str, other: str, columns: int) -> str:
    """Neither may have a row twice."""
    each = ", ".join(str(column + 1) for column in range(columns))
    return f"SELECT * FROM ({one} UNION ALL {other}) GROUP BY {each} HAVING count(*) <> 2"


#: For SQLite: faults, each with a query that gives a row if the database has it.
DISAGREEMENTS = {
    "careers does not agree with the results": _differ(
        _CAREERS.format(""), "SELECT person, games, wins, losses, rated, mu FROM careers", 6
    ),
    "meetings does not agree with the results": _differ(
        f"SELECT mine.person, theirs.person, count(*), sum({_AHEAD}), sum({_BEHIND})"
        # In the order of the table, since by person it would be read at random.
        f" FROM {_PAIRS.replace('AS mine JOIN', 'AS mine NOT INDEXED CROSS JOIN')} GROUP BY 1, 2",
        "SELECT person, rival, games, ahead, behind FROM meetings",
        5,
    ),
}
#: For SQLite: these fill the empty tables of totals from the results.
REBUILDING = (
    "INSERT INTO careers "
    + _CAREERS.format(", " + _LAST_RATED.format("sigma", rating.START.sigma)),
    _MEET.format("ORDER BY date"),
)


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
    """A row of `results`, less its key and accuracy."""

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
    sigma: float | None = None
    #: Whose name it is, while it has no `person`.
    entrant: str | None = None


class CountedGame(NamedTuple):
    id: str
    room: str
    date: float
    turns: int
    unrated: Unrated | None
    #: By entry. Those of people who were counted earlier are left out.
    results: dict[int, Result]
    #: Of the people who are counted now, with this game in them.
    careers: dict[str, Career]
    #: Nobody's result is still to come.
    decided: bool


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

    async def has_counted(self, game: str) -> bool:
        return bool(await self._read("SELECT 1 FROM games WHERE id = $1", game))

    async def counted_in(self, game: str) -> dict[int, tuple[str, rating.Skill]]:
        """By entry: the people who have their result of a game, and their skill before it."""
        rows = await self._read("SELECT entry, person, number FROM results WHERE game = $1", game)
        counted = {}
        for entry, person, number in (row for row in rows if row[1]):
            earlier = await self._read(
                "SELECT rating, sigma FROM results WHERE person = $1 AND number < $2"
                " AND sigma IS NOT NULL ORDER BY number DESC LIMIT 1",
                person,
                number,
            )
            counted[entry] = person, rating.Skill(*earlier[0]) if earlier else rating.START
        return counted

    async def count(self, game: CountedGame) -> None:
        """All or nothing. It fails if any of its people has just had a game counted."""
        statements: list[Statement] = [
            (
                (
                    f"INSERT INTO games VALUES ({_marks(5)})"
                    " ON CONFLICT (id) DO UPDATE SET turns = $4, unrated = $5"
                ),
                *game[:5],
            )
        ]
        columns = ("game", "entry", *Result.__struct_fields__)
        insert = f"INSERT INTO results ({', '.join(columns)}) VALUES ({_marks(len(columns))})"
        for entry, result in sorted(game.results.items(), key=lambda each: each[1].person or ""):
            key = (game.id, entry)
            values = (*key, *msgspec.structs.astuple(result))
            statements += [
                ("DELETE FROM results WHERE game = $1 AND entry = $2 AND person IS NULL", *key),
                (insert, *values),
            ]
            if result.person:
                # Only with those who are in by now, so that each two people meet once.
                meet = _MEET.format("AND game = $1 AND $2 IN (mine.entry, theirs.entry)")
                statements.append((meet, *key))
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
        if game.decided:
            review = (
                "INSERT INTO unreviewed SELECT code, $2 FROM rooms WHERE code = $1"
                " ON CONFLICT DO NOTHING"
            )
            statements.append((review, game.room, game.id))
        await self._write(statements)

    async def totals(self, person: str) -> Totals:
        career = await self.of(person)
        return Totals(*career[:4], career.shown)

    async def games(self, person: str, most: int, before: int = _NEWEST) -> list[PastGame]:
        """Newest first."""
        rows = await self._read(
            "SELECT mine.number, date, code, coalesce(phase = 'over', true), turns,"
            " CASE WHEN mine.rating IS NULL THEN unrated END,"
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
    statements = (
        "INSERT INTO forgotten VALUES ($1) ON CONFLICT DO NOTHING",
        f"DELETE FROM games WHERE id IN ({alone})",
        f"DELETE FROM results WHERE game IN ({alone})",
        (
            "UPDATE results SET name = '', person = NULL, number = NULL, rating = NULL,"
            " change = NULL, sigma = NULL, accuracy = NULL WHERE person = $1"
        ),
        "UPDATE results SET name = '', entrant = NULL WHERE entrant = $1",
        (
            "DELETE FROM meetings WHERE rival = $1"
            " AND person IN (SELECT rival FROM meetings WHERE person = $1)"
        ),
        "DELETE FROM meetings WHERE person = $1",
        "DELETE FROM careers WHERE person = $1",
        "DELETE FROM people WHERE person = $1",
        "DELETE FROM places WHERE person = $1",
    )
    puzzles = (f"DELETE FROM {table} WHERE person = $1" for table in puzzle_schema.TABLES)
    return [
        in_rooms_of(person, "forget"),
        *((sql, person) for sql in (*statements, *puzzles)),
        *notices.forgetting(person),
    ]
