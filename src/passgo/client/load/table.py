"""Four players who play one game after another, and check each against its record."""

import asyncio
import random
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import msgspec

from passgo.client.connection import Heard
from passgo.client.decoding import GameSeen, UpdateSeen, read_update
from passgo.client.load import moves
from passgo.client.load.player import LoadFailed, LoadPlayer, Site
from passgo.engine.actions import Action, Pass
from passgo.rooms.protocol import commands as c
from passgo.server.http.schemas import Problem, RoomCode

#: After this long without an answer, a table reconnects.
_ANSWER_SECONDS = 3.0
_AFTER_REFUSAL_SECONDS = 0.05


class _Record(msgspec.Struct):
    actions: list[Action] = []


@dataclass(slots=True)
class Tally:
    actions: int = 0
    lost: int = 0
    repeated: int = 0
    refused: int = 0
    reconnects: int = 0
    delays: list[float] = field(default_factory=list)


class LoadTable:
    def __init__(
        self,
        site: Site,
        tally: Tally,
        luck: random.Random,
        rules: Mapping[str, Any],
        people: int = 4,
    ) -> None:
        self.code = ""
        self.actions = 0
        first = next(site.turns)
        self.seats = [LoadPlayer(site, first + at, self._look) for at in range(people)]
        self._password = site.password
        self._tally = tally
        self._luck = luck
        self._rules = dict(rules)
        self._commands = 0
        self._sent = 0.0
        self._acknowledged: dict[int, Action] = {}
        self._waiting: tuple[Callable[[], bool], asyncio.Future[None]] | None = None

    async def open(self) -> None:
        host = self.seats[0]
        if not self.code:
            for seat in self.seats:
                await seat.request("GET", "/api/me")
        status, body = await host.request("POST", "/api/rooms", {"kind": "private"})
        if status == 401 and self._password:
            status, body = await host.request("POST", "/api/password", {"password": self._password})
            if status == 204:
                status, body = await host.request("POST", "/api/rooms", {"kind": "private"})
        if status != 201:
            raise LoadFailed(f"the server opens no room: {_problem(status, body)}")
        self.code = msgspec.json.decode(body, type=RoomCode).code
        # One by one, so that each gets the seat of its own number.
        for seat in self.seats:
            seat.join(self.code)
            await self._until(seat.welcomed)
        await self._set_up()
        await self._insist(c.Start)
        await self._until(lambda: all(seat.step >= 0 for seat in self.seats))

    async def _set_up(self) -> None:
        await self._insist(lambda key: c.Configure(key, self._rules, {"turn_timer": 0}))

    async def play(self, start: float, end: float, pace: float) -> None:
        due = start
        while max(due, now := time.monotonic()) < end:
            if due > now:
                await asyncio.sleep(due - now)
            await self.move()
            due = max(due + pace, time.monotonic() - pace)

    def newest(self) -> UpdateSeen:
        return read_update(max(self.seats, key=lambda seat: seat.step).update or "")

    async def move(self) -> None:
        """Play one action; or, if the game is over, begin another."""
        game = self.newest().game
        if game is None or game.view.waiting is None:
            await self.finish()
            await self.open()
            return
        await self._move(game, min(game.view.waiting.seats))

    async def _move(self, game: GameSeen, number: int) -> None:
        step, mover, tally = game.step, self.seats[number], self._tally
        await self._until(lambda: mover.step >= step)
        if mover.step > step:
            return
        options = read_update(mover.update or "").you.options
        action = moves.choose(number, options, game.view, self._luck)
        # The delay is timed from the first try, so it includes any refusals.
        self._sent = self._sent or time.perf_counter()
        answer = await self._ask(mover, lambda key: c.Act(key, step, action))
        if answer.type != "done":
            tally.refused += 1
            await asyncio.sleep(_AFTER_REFUSAL_SECONDS)
            return
        self.actions += 1
        tally.actions += 1
        # A step that is acknowledged twice was lost in between, even if the action is the same.
        tally.lost += step in self._acknowledged
        self._acknowledged[step] = action
        await self._until(lambda: all(seat.step > step for seat in self.seats))
        tally.delays.append(time.perf_counter() - self._sent)
        self._sent = 0.0

    async def finish(self) -> None:
        host = self.seats[0]
        status, body = await host.request("GET", f"/api/rooms/{self.code}/record")
        if status not in (200, 404):
            raise LoadFailed(f"the server gives no record: {_problem(status, body)}")
        self._check(msgspec.json.decode(body, type=_Record).actions)
        self._acknowledged = {}
        if status == 200:
            await self._ask(host, c.Abandon)
        await self.leave()

    def _check(self, recorded: list[Action]) -> None:
        kept, sent, tally = dict(enumerate(recorded)), self._acknowledged, self._tally
        tally.lost += sum(kept.get(step) != action for step, action in sent.items())
        # The room itself passes for a bidder who is too poor.
        tally.repeated += sum(s not in sent and not isinstance(a, Pass) for s, a in kept.items())

    async def leave(self) -> None:
        await asyncio.gather(*(seat.leave() for seat in self.seats))
        for seat in self.seats:
            self._tally.reconnects += seat.reconnects
            seat.reconnects = 0

    async def _insist(self, command: Callable[[str], c.Command]) -> None:
        answer = await self._ask(self.seats[0], command)
        if answer.type != "done":
            raise LoadFailed(f"the server starts no game: {answer.reason}")

    async def _ask(self, seat: LoadPlayer, command: Callable[[str], c.Command]) -> Heard:
        self._commands += 1
        connection = seat.connection
        await connection.send(command(str(self._commands)))
        while connection.answer is None:
            await self._until(lambda: connection.answer is not None)
        return connection.answer

    async def _until(self, met: Callable[[], bool]) -> None:
        while not met():
            if reason := self._turned_away():
                raise LoadFailed(f"a player was turned away: {reason}")
            self._waiting = met, asyncio.get_running_loop().create_future()
            try:
                async with asyncio.timeout(_ANSWER_SECONDS):
                    await self._waiting[1]
            except TimeoutError:
                for seat in self.seats:
                    seat.connection.reconnect()

    def _turned_away(self) -> str | None:
        return next(filter(None, (seat.connection.turned_away for seat in self.seats)), None)

    def _look(self) -> None:
        if self._waiting:
            met, future = self._waiting
            if not future.done() and met():
                future.set_result(None)


def _problem(status: int, body: bytes) -> str:
    try:
        return msgspec.json.decode(body, type=Problem).error
    except msgspec.DecodeError:
        return f"HTTP {status}"
