"""`passgo join`: a bot that plays one game in someone's room."""

import asyncio
import contextlib
import json
import re
import secrets
import threading
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NoReturn, cast
from urllib.parse import unquote, urlsplit

import aiohttp

from passgo.bots.bot import Choice
from passgo.client.connection import UNREACHABLE, Heard, RoomConnection, Timing
from passgo.client.decoding import events_in, read_table
from passgo.engine.actions import Action, Timeout
from passgo.engine.decisions import Decision, waited_on
from passgo.engine.events import Event
from passgo.engine.formats.position import write_position
from passgo.engine.rules.rulebook import timeout_action
from passgo.engine.table import Table
from passgo.lab.players import Contestant, listeners
from passgo.rooms.people.names import read_code
from passgo.rooms.protocol import commands as c
from passgo.server.http.identity import COOKIE
from passgo.text.english import english

_TIMING = Timing(connect_seconds=15, retry_seconds=(0.2, 0.5, 1, 2, 5), heartbeat_seconds=20)
#: Keeps a quick bot under the server's limit on messages.
_LEAST_PAUSE = 0.1

#: Updates are read as plain JSON, so that what a later server adds is skipped.
Json = dict[str, Any]


class CannotJoin(Exception):
    """Its message is one plain line for the bot's owner."""


class _Finished(Exception):
    """The game is over for this bot. The message says how it went."""


def read_link(link: str) -> tuple[str, str]:
    """The site and code in an invite link.

    >>> read_link(" Example.org:8000/ROOM/bcd-fgh/ "), read_link("https://example.org/Go/room/b")
    (('http://example.org:8000', 'BCDFGH'), ('https://example.org/Go', 'B'))
    """
    link = link.strip()
    with contextlib.suppress(ValueError):
        parts = urlsplit(link if "://" in link else f"http://{link}")
        found = re.fullmatch(r"(.*)/room/([^/]+)/?", parts.path, re.IGNORECASE)
        code = read_code(unquote(found[2])) if found else ""
        if found and code.isalnum() and parts.hostname and parts.scheme in ("http", "https"):
            return f"{parts.scheme}://{parts.netloc.lower()}{found[1]}", code
    raise CannotJoin("that is no invite link. One looks like http://host:8000/room/BCDFGH")


async def sign_in(
    origin: str, name: str, secret: str | None = None, password: str | None = None
) -> str:
    """The secret of a person with this name: the one given, or a new one. Raises `CannotJoin`."""
    try:
        async with _session(secret) as session:
            async with session.get(f"{origin}/api/me") as answer:
                secret = answer.cookies[COOKIE].value
                locked = (await answer.json()).get("locked")

            async def send(method: str, path: str, **body: str) -> None:
                async with session.request(
                    method, origin + path, json=body, cookies={COOKIE: secret}
                ) as answer:
                    if not answer.ok:
                        raise CannotJoin((await answer.json())["error"])

            if locked and password:
                await send("POST", "/api/password", password=password)
            await send("PUT", "/api/me", name=name)
    except KeyError:
        raise CannotJoin(f"{origin} is not a Pass Go server") from None
    except UNREACHABLE as error:
        raise CannotJoin(f"cannot reach {origin}: {str(error) or 'it does not answer'}") from None
    return secret


def _session(secret: str | None) -> aiohttp.ClientSession:
    timeout = aiohttp.ClientTimeout(total=_TIMING.connect_seconds)
    return aiohttp.ClientSession(cookies={COOKIE: secret} if secret else None, timeout=timeout)


@dataclass
class RemoteBot:
    #: Makes the player, once its seat is known.
    seat_player: Callable[[int], Contestant]
    report: Callable[[str], object]
    #: Whether to let the table show each move before making the next.
    patient: bool = True
    #: What it contributes to the seed.
    text: str = field(default_factory=lambda: secrets.token_hex(16))

    _player: Contestant | None = None
    #: The events that the bot has yet to hear, by update.
    _unheard: deque[list[Event]] = field(default_factory=deque)
    #: Held while the bot's own code runs, which cancelling a task does not stop.
    _busy: threading.Lock = field(default_factory=threading.Lock)
    _room: Json = field(default_factory=dict)
    _update: Json = field(default_factory=dict)
    #: When the table will have shown what has happened, by the event loop's clock.
    _shown: float = 0
    _news: asyncio.Event = field(default_factory=asyncio.Event)
    _answered: asyncio.Event = field(default_factory=asyncio.Event)

    async def play(self, origin: str, code: str, secret: str) -> str:
        """Play until the game is over for this bot, and say how it went. Raises `CannotJoin`."""
        async with _session(secret) as session:
            connection = RoomConnection(session, [origin], _TIMING, program=True)
            # Two tasks, so that the server's pings are answered while a slow bot thinks.
            listening = asyncio.create_task(self._listen(connection, code))
            moving = asyncio.create_task(self._move(connection))
            try:
                await asyncio.wait([listening, moving], return_when=asyncio.FIRST_COMPLETED)
                result = listening.result() if listening.done() else moving.result()
            finally:
                listening.cancel()
                moving.cancel()
                await asyncio.wait([listening, moving])
        await self._catch_up()
        return result

    async def _listen(self, connection: RoomConnection, code: str) -> str:
        def hear(heard: Heard, data: str) -> None:
            if heard is connection.answer:
                self._answered.set()
            elif heard.type == "update" and (result := self._take(json.loads(data))):
                raise _Finished(result)

        try:
            reason = await connection.run(code, hear, self._note_loss)
        except _Finished as finished:
            return str(finished)
        raise CannotJoin(reason)

    def _note_loss(self) -> None:
        if self._update:
            self._update = {}
            self.report("The connection was lost. Reconnecting...")

    def _take(self, update: Json) -> str | None:
        if not self._update:
            self.report(f"In room {update['room']['code']}.")
        self._update, self._room = update, update.get("room") or self._room
        showing = sum(beat.get("ms", 0) for beat in update.get("beats", ())) / 1000
        self._shown = max(self._shown, asyncio.get_running_loop().time() + showing)
        self._news.set()
        if not update.get("game"):
            return None
        seat, view = update["you"]["seat"], update["game"]["view"]
        if seat is None:
            raise CannotJoin("the game is being played without a seat for this bot")
        self._player = self._player or self.seat_player(seat)
        if listeners([self._player]) and (events := list(events_in(update.get("beats", ())))):
            self._unheard.append(events)
        if view["players"][seat]["out"]:
            return f"The bot went out in turn {view['turns']}."
        if self._room["phase"] != "over":
            return None
        return "The bot won." if view["winner"] == seat else "The game was abandoned."

    async def _move(self, connection: RoomConnection) -> NoReturn:
        while True:
            await self._news.wait()
            if self.patient:
                left = self._shown - asyncio.get_running_loop().time()
                await asyncio.sleep(max(_LEAST_PAUSE, left))
            # More may happen while it listens, and it must hear all before it is asked.
            while self._unheard:
                await self._catch_up()
            self._news.clear()
            you = self._update.get("you")
            if not you or self._room["paused"]:
                continue
            if self._room["phase"] == "lobby" and not you.get("contributed"):
                await self._ask(connection, c.Contribute(_new_id(), self.text))
            elif you.get("table"):
                await self._take_turn(connection, you, self._update["game"]["step"])

    async def _take_turn(self, connection: RoomConnection, you: Json, step: int) -> None:
        seat = you["seat"]
        table = read_table(you["table"])
        decision = cast("Decision", table.decision)
        waited = seat in waited_on(decision)
        if not waited and not any(option["do"] == "claim" for option in you.get("options", ())):
            return
        choice = await asyncio.to_thread(self._decide, table)
        action: Action = choice.action
        cause = english(choice.why)
        if not isinstance(action, Timeout):
            refusal = await self._ask(connection, c.Act(_new_id(), step, action))
            # After a newer update the action may only have been out of date, so ask the bot again.
            if not refusal or self._news.is_set() or not waited:
                return
            cause = f"It times out, since {action!r} was refused: {refusal}"
        self.report(f"{cause} Position: {json.dumps(write_position(table))}")
        if await self._ask(connection, c.Act(_new_id(), step, timeout_action(decision, seat))):
            self._news.set()

    def _decide(self, table: Table) -> Choice:
        with self._busy:
            return cast("Contestant", self._player).decide(table)

    async def _catch_up(self) -> None:
        if self._unheard:
            await asyncio.to_thread(self._tell)

    def _tell(self) -> None:
        (listener,) = listeners([cast("Contestant", self._player)])
        with self._busy:
            while self._unheard:
                if cause := listener.hear(self._unheard.popleft()):
                    self.report(f"It plays on, though {cause}")

    async def _ask(self, connection: RoomConnection, command: c.Command) -> str | None:
        """The reason, if the command is refused."""
        self._answered.clear()
        await connection.send(command)
        await self._answered.wait()
        return cast("Heard", connection.answer).reason or None


def _new_id() -> str:
    return secrets.token_hex(8)
