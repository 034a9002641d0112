"""Where each person's notices go, and those that are yet to be sent."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from passgo.server.store.rows import Change, Query, Statement, Transaction

Way = Literal["push", "ntfy"]
Kind = Literal["move", "offer", "reminder", "end", "round", "test"]

MOST_CHANNELS = 10


class Channel(NamedTuple):
    """How one device is reached. It is used only while that device is this person."""

    person: str
    device: str
    way: Way
    #: The push endpoint, or the ntfy topic's URL. Either is a secret.
    address: str
    #: A push subscription's keys.
    p256dh: str
    auth: str
    #: The address by which the device knows this site. Empty if that will not last.
    site: str
    language: str
    #: Its service has asked to be left alone until this date.
    rests_until: float = 0.0


class QuietHours(NamedTuple):
    """Hours of the day in a time zone. There are none if the two are equal."""

    zone: str = "UTC"
    begins: int = 22
    ends: int = 8


class Notice(NamedTuple):
    """One thing to tell one device."""

    #: Random, since a tap's link holds it.
    id: str
    person: str
    device: str
    #: A room's, or for a round a tournament's.
    code: str
    kind: Kind
    number: int
    name: str
    over_days: int
    expires: float
    tries: int = 0


_CHANNEL, _NOTICE = (", ".join(row._fields) for row in (Channel, Notice))


def forgetting(person: str) -> Sequence[Statement]:
    """What deletes all that notices keep about a person."""
    tables = ("channels", "quiet_hours", "notices")
    return [(f"DELETE FROM {table} WHERE person = $1", person) for table in tables]


class NoticeTables:
    def __init__(self, read: Query, write: Change, write_together: Transaction) -> None:
        self._read, self._write, self._write_together = read, write, write_together

    async def push_key(self, fresh: str) -> str:
        """The site's key, which is `fresh` unless it has one."""
        if not (rows := await self._read("SELECT secret FROM push_key")):
            await self._write("INSERT INTO push_key VALUES (1, $1) ON CONFLICT DO NOTHING", fresh)
            rows = await self._read("SELECT secret FROM push_key")
        return str(rows[0][0])

    async def channels(self, person: str) -> dict[str, Channel]:
        """By device."""
        rows = await self._read(f"SELECT {_CHANNEL} FROM channels WHERE person = $1", person)
        return {row[1]: Channel(*row) for row in rows}

    async def keep_channel(self, channel: Channel, quiet: QuietHours) -> None:
        """A person who has too many loses the one that was seen longest ago."""
        person, device = channel[:2]
        # A browser that has lost its cookie is a new device, with the old one's subscription.
        taken_over = "DELETE FROM channels WHERE address = $1 AND device <> $2"
        keep = (
            "INSERT INTO channels"
            " VALUES ($1, $2, $3, $4, $5, $6, $7, $8, (SELECT hours FROM uptime), 0)"
            " ON CONFLICT (person, device) DO UPDATE SET way = $3, address = $4, p256dh = $5,"
            " auth = $6, site = $7, language = $8, seen = excluded.seen"
        )
        trim = (
            "DELETE FROM channels WHERE person = $1 AND device NOT IN (SELECT device FROM channels"
            f" WHERE person = $1 ORDER BY device = $2 DESC, seen DESC LIMIT {MOST_CHANNELS})"
        )
        hours = (
            "INSERT INTO quiet_hours VALUES ($1, $2, $3, $4)"
            " ON CONFLICT (person) DO UPDATE SET zone = $2, begins = $3, ends = $4"
        )
        await self._write_together(
            [
                (taken_over, channel.address, device),
                (keep, *channel[:-1]),
                (trim, person, device),
                (hours, person, *quiet),
            ]
        )

    async def drop_channel(self, channel: Channel) -> None:
        """Unless the device has sent another address meanwhile."""
        sql = "DELETE FROM channels WHERE person = $1 AND device = $2 AND address = $3"
        await self._write(sql, channel.person, channel.device, channel.address)

    async def rest(self, channel: Channel, until: float) -> None:
        """An ntfy server counts all of a site's topics as one sender."""
        same = "way = 'ntfy'" if channel.way == "ntfy" else "address = $2"
        address = () if channel.way == "ntfy" else (channel.address,)
        await self._write(f"UPDATE channels SET rests_until = $1 WHERE {same}", until, *address)

    async def quiet_hours(self, person: str) -> QuietHours:
        sql = "SELECT zone, begins, ends FROM quiet_hours WHERE person = $1"
        return QuietHours(*next(iter(await self._read(sql, person)), ()))

    async def add(self, notices: Sequence[Notice], date: float, *, done: bool = False) -> None:
        """Any that has been added before is left as it is."""
        insert = (
            "INSERT INTO notices VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12)"
            " ON CONFLICT DO NOTHING"
        )
        # Or a morning would bring two notices of one wait.
        outdone = (
            "UPDATE notices SET done = 1"
            " WHERE person = $1 AND code = $2 AND kind = 'move' AND number < $3"
        )
        await self._write_together(
            [(insert, *notice, date, int(done)) for notice in notices]
            + [(outdone, n.person, n.code, n.number) for n in notices if n.kind == "reminder"]
        )

    async def due(self, date: float) -> list[tuple[Notice, str]]:
        """Oldest first, each with its channel's address, if it still has one."""
        rows = await self._read(
            f"SELECT {_NOTICE}, address FROM notices LEFT JOIN channels USING (person, device)"
            " WHERE done = 0 AND due <= $1 ORDER BY due, number",
            date,
        )
        return [(Notice(*notice), address or "") for *notice, address in rows]

    async def next_due(self, after: float) -> float | None:
        rows = await self._read("SELECT min(due) FROM notices WHERE done = 0 AND due > $1", after)
        return None if rows[0][0] is None else float(rows[0][0])

    async def take(self, notice: Notice) -> bool:
        """Mark it as done. Of all who have read it with this many tries, one gets True."""
        sql = (
            "UPDATE notices SET done = 1, tries = $2 + 1 WHERE id = $1 AND tries = $2 AND done = 0"
        )
        return bool(await self._write(sql, notice.id, notice.tries))

    async def put_back(self, notice: Notice, due: float) -> None:
        """Undo `take`, for one that its service has surely not got."""
        sql = "UPDATE notices SET done = 0, due = $3 WHERE id = $1 AND tries = $2"
        await self._write(sql, notice.id, notice.tries + 1, due)

    async def hold(self, notice: Notice, due: float) -> None:
        await self._write("UPDATE notices SET due = $2 WHERE id = $1", notice.id, due)

    async def release(self, person: str, date: float) -> None:
        """Make all that is held for a person due again."""
        sql = "UPDATE notices SET due = $2 WHERE person = $1 AND done = 0 AND due > $2"
        await self._write(sql, person, date)

    async def find(self, key: str, person: str) -> Notice | None:
        sql = f"SELECT {_NOTICE} FROM notices WHERE id = $1 AND person = $2"
        return next((Notice(*row) for row in await self._read(sql, key, person)), None)

    async def tests_of(self, person: str, since: float) -> int:
        sql = "SELECT count(*) FROM notices WHERE person = $1 AND kind = 'test' AND due > $2"
        return int((await self._read(sql, person, since))[0][0])

    async def purge(self, *, expired_before: float, unseen_hours: int) -> None:
        """Delete old notices, and the channels of people who have no room and do not come."""
        conditions = {
            "notices": (
                f"expires < {int(expired_before)} AND code NOT IN (SELECT code FROM outbox)"
            ),
            "channels": (
                f"seen + {unseen_hours} <= (SELECT hours FROM uptime)"
                " AND NOT EXISTS (SELECT 1 FROM places WHERE places.person = channels.person)"
            ),
            "quiet_hours": (
                "NOT EXISTS (SELECT 1 FROM channels WHERE channels.person = quiet_hours.person)"
            ),
        }
        for table, old in conditions.items():
            # As a rule there is none, and a write would hold up the saves.
            if await self._read(f"SELECT 1 FROM {table} WHERE {old} LIMIT 1"):
                await self._write(f"DELETE FROM {table} WHERE {old}")
