"""A site in this process, with a clock that the test moves, and browsers on real sockets."""

import asyncio
import contextlib
import itertools
import os
import random
import secrets
from dataclasses import dataclass, replace

import aiohttp
import msgspec
from typer.testing import CliRunner
from yarl import URL

from passgo.bots.learned.model import SHIPPED, Model
from passgo.cli import app
from passgo.rooms import creation
from passgo.rooms.journal import Save
from passgo.rooms.lobby import seating
from passgo.rooms.people.names import hashed
from passgo.rooms.protocol import commands as c
from passgo.rooms.protocol.messages import (
    CommandRefused,
    Done,
    ListedPlayer,
    Listing,
    Pong,
    ServerMessage,
    TurnedAway,
    Update,
)
from passgo.rooms.room_context import RoomResources
from passgo.rooms.state import TOKENS, BotSpec, RoomSettings, Seat
from passgo.server.clock import Clock
from passgo.server.config import Config, Limits
from passgo.server.run import serving
from passgo.server.store.room_version import version_of
from tests.engine import kit as engine_kit

#: Only a test that is failing waits this long.
PATIENCE = 30
NAMES = ("Ada", "Bo", "Cy", "Di")

_read = msgspec.json.Decoder(ServerMessage).decode
#: With the process id, since a released database remembers the ids that made it.
_ids = itertools.count(1)


async def eventually(met):
    """For what no message announces."""
    async with asyncio.timeout(PATIENCE):
        while not met():  # noqa: ASYNC110
            await asyncio.sleep(0.005)


async def command(*arguments):
    """In this process, which is quicker, for the commands that do not take it over."""
    return await asyncio.to_thread(CliRunner().invoke, app, list(map(str, arguments)))


def version(number, code="ROOM", *, phase="live", people=1, seats=4, date=100.0, **parts):
    """Something for a store to save."""
    players = [ListedPlayer("Ada", "cat", bot=False)] * people
    listing = Listing(
        code, phase, "standard", "Ada", seats, players, parts.pop("watch", True), 0, None
    )
    empty = {"listed": False, "persons": None, "actions": [], "beats": [], "chat": None}
    return version_of(Save(number, b"snapshot %d" % number, listing, **empty | parts), date)


@dataclass(eq=False)
class _Timer:
    when: float
    callback: object
    timers: list

    def cancel(self):
        if self in self.timers:
            self.timers.remove(self)


class HandClock(Clock):
    def __init__(self):
        self.time, self.timers = 1000.0, []
        #: How far the date is out, in seconds.
        self.wrong_by = 0

    def now(self):
        return self.time

    def date(self):
        return 1_800_000_000 + self.time + self.wrong_by

    def call_at(self, when, callback):
        self.timers.append(_Timer(when, callback, self.timers))
        return self.timers[-1]

    def fire_next(self, until):
        timer = min(self.timers, key=lambda timer: timer.when, default=None)
        if timer is None or timer.when > until:
            return False
        self.time = max(self.time, timer.when)
        timer.cancel()
        timer.callback()
        return True


class Tab:
    """One socket, and what a client would remember from it."""

    def __init__(self, browser, code, socket):
        self.browser, self.code, self.socket = browser, code, socket
        self.texts, self.messages, self.beats = [], [], []
        self.room = self.game = self.you = None

    async def next(self):
        """The next message, or None once the socket has closed."""
        frame = await self.socket.receive(PATIENCE)
        if frame.type is not aiohttp.WSMsgType.TEXT:
            return None
        message = _read(frame.data)
        self.texts.append(frame.data)
        self.messages.append(message)
        if isinstance(message, Update):
            self.room, self.game, self.you = message.room or self.room, message.game, message.you
            self.beats += message.beats
        return message

    async def hear(self, kind):
        while not isinstance(message := await self.next(), kind):
            assert message, f"closed with {self.socket.close_code} after {self.messages[-1:]}"
        return message

    async def until(self, met):
        while not met(self):
            await self.hear(Update)

    async def closed(self):
        """Read to the end, and return the close code."""
        while await self.next():
            pass
        return self.socket.close_code

    async def send(self, message):
        await self.socket.send_str(msgspec.json.encode(message).decode())

    async def sync(self):
        """Read all that the room has sent so far."""
        await self.send(c.Ping())
        await self.hear(Pong)
        return self

    async def post(self, kind, *values, **keys):
        key = keys.pop("id", None) or f"{os.getpid()}-{next(_ids)}"
        await self.send(kind(key, *values, **keys))
        return key

    async def answer(self, key):
        while (answer := await self.hear((Done, CommandRefused))).id != key:
            pass
        return answer

    async def do(self, kind, *values, **keys):
        answer = await self.answer(await self.post(kind, *values, **keys))
        assert isinstance(answer, Done), answer
        return answer

    async def refused(self, kind, *values, **keys):
        answer = await self.answer(await self.post(kind, *values, **keys))
        assert isinstance(answer, CommandRefused), answer
        return answer.reason

    async def act(self, kind, *values):
        await self.sync()
        return await self.do(c.Act, self.game.step, kind(self.you.seat, *values))

    @property
    def waiting(self):
        """What is waited for, and then on whom: ("bid", 1, 2)."""
        waiting = self.game.view.waiting
        return (waiting.__struct_config__.tag, *waiting.seats)

    def seconds_left(self, seat):
        return next(clock.left_ms / 1000 for clock in self.game.clocks if clock.seat == seat)

    @property
    def turned_away(self):
        return self.messages[-1].why if isinstance(self.messages[-1], TurnedAway) else None


class Browser:
    """One person. With two nodes, each request and socket goes to the other."""

    def __init__(self, site, secret=None, headers=None):
        self.site, self.secret = site, secret or secrets.token_urlsafe(32)
        self.person = hashed(self.secret)
        self.headers = {"Cookie": f"passgo={self.secret}", **(headers or {})}

    async def request(self, method, path, *, headers=None, **keys):
        headers = self.headers | (headers or {})
        url = URL(self.site.next_url() + path, encoded="%" in path)
        response = await self.site.http.request(method, url, headers=headers, **keys)
        await response.read()
        return response

    async def get(self, path):
        response = await self.request("GET", path)
        assert response.status == 200, await response.text()
        return await response.json()

    async def create(self, kind="private"):
        response = await self.request("POST", "/api/rooms", json={"kind": kind})
        assert response.ok, await response.text()
        return (await response.json())["code"]

    async def connect(self, code, node=None):
        url = self.site.next_url() if node is None else self.site.nodes[node].url
        socket = await self.site.http.ws_connect(
            f"{url}/api/rooms/{code}/socket", headers=self.headers
        )
        return Tab(self, code, socket)

    async def join(self, code, node=None, **hello):
        tab = await self.connect(code, node)
        await tab.send(c.Hello(c.PROTOCOL, **hello))
        await tab.next()
        return tab

    async def played(self, code):
        """The actions in the room's record, as (seat, verb)."""
        record = await self.get(f"/api/rooms/{code}/record")
        return [(action["seat"], action["do"]) for action in record.get("actions", [])]


class Site:
    def __init__(self, data, limits=None, model=False, **config):
        self.model = Model.load(SHIPPED) if model else None
        self.data, self.clock, self.nodes = data, HandClock(), []
        # The clock stands still, so the usual allowances of messages would never refill.
        rates = ("messages_per_second", "chat_per_minute", "changes_per_minute")
        limits = Limits(**dict.fromkeys(rates, 100_000) | (limits or {}))
        self.config = Config(limits=limits, **config)
        self.http = aiohttp.ClientSession(
            cookie_jar=aiohttp.DummyCookieJar(), connector=aiohttp.TCPConnector(limit=0)
        )
        self._seeds, self._turns = itertools.count(1), itertools.count()
        self._running = []

    @property
    def hub(self):
        return self.nodes[0].hub

    def next_url(self):
        return self.nodes[next(self._turns) % len(self.nodes)].url

    async def start(self, port=0):
        for _ in range(2 if self.config.cluster else 1):
            stack, resources = (
                contextlib.AsyncExitStack(),
                RoomResources(random.Random(next(self._seeds)), self.model),
            )
            node = serving("127.0.0.1", port, self.data, self.config, resources, self.clock)
            self.nodes.append(await stack.enter_async_context(node))
            self._running.append(stack)

    async def stop_node(self, node, *tabs):
        """The close codes that the tabs get."""
        del self.nodes[node]
        closing = (tab.closed() for tab in tabs)
        _, *codes = await asyncio.gather(self._running.pop(node).aclose(), *closing)
        return codes

    async def stop(self, *tabs):
        codes = await self.stop_node(0, *tabs)
        while self.nodes:
            await self.stop_node(0)
        return codes

    async def restart(self, *tabs):
        await self.stop(*tabs)
        await self.start()
        await self.wait(0)

    async def close(self):
        await self.http.close()
        if self.nodes:
            await self.stop()

    async def wait(self, seconds):
        end = self.clock.time + seconds
        for _ in range(10_000):
            for node in self.nodes:
                await node.hub.idle()
            if not self.clock.fire_next(end):
                self.clock.time = end
                return
        raise AssertionError("timers keep firing")

    def browser(self, **keys):
        return Browser(self, **keys)

    async def table(self, *players, bots=(), room=None, seed=None, **game):
        """A tab for each person in a live game, which is given as to the engine's kit."""
        people = {seat: self.browser() for seat in range(len(players)) if seat not in bots}
        host = creation.Creator(people[0].person, NAMES[0])
        made = creation.new_room("private", host, self.hub.resources, self.clock.now())
        state, begun = made.context.state, engine_kit.start(*players, **game)
        state.seats = [Seat(TOKENS[0], state.host), *map(Seat, TOKENS[1 : len(players)])]
        for at, seat in enumerate(state.seats[1:], 1):
            if at in bots:
                seating.put_bot(state, seat, BotSpec())
            else:
                seat.member = state.add_member(people[at].person, NAMES[at])
        if seed:
            begun.luck.seed = seed
        state.settings = RoomSettings(seats=len(players), **(room or {}))
        state.rules, state.phase, state.fairness = begun.table.settings, "live", None
        made.context.take_game(begun)
        await self.hub.add(made)
        tabs = [await browser.join(state.code) for browser in people.values()]
        return [await tab.sync() for tab in tabs]

    def configure(self, **config):
        """For the next start."""
        self.config = replace(self.config, **config)
