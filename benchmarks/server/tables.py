"""The tables of an evening: people on the clock, with bots and spectators, and bots alone."""

import random
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from passgo.bots.profiles import Level
from passgo.client.decoding import GameSeen
from passgo.client.load.player import LoadPlayer, Site
from passgo.client.load.table import LoadTable, Tally
from passgo.engine.actions import Action, Pass
from passgo.rooms.protocol import commands as c
from passgo.rooms.state import BotSpec

_SEATS = 4


class EveningTable(LoadTable):
    """It keeps a new room's turn timer. People sit first, and bots take the other seats."""

    def __init__(
        self,
        site: Site,
        tally: Tally,
        luck: random.Random,
        rules: Mapping[str, Any],
        *,
        bots: Sequence[Level] = (),
        spectators: int = 0,
    ) -> None:
        self._people = _SEATS - len(bots)
        super().__init__(site, tally, luck, rules, self._people + spectators)
        self._bots = bots
        self._earlier_steps = 0
        for spectator in self.seats[self._people :]:
            spectator.connection.hello.watch = True

    @property
    def steps(self) -> int:
        """The actions of people, bots and the room, in all of its games."""
        return self._earlier_steps + max(0, self.seats[0].step)

    async def _set_up(self) -> None:
        if not self._people:
            await self._insist(partial(c.Sit, seat=None))
        for seat, level in enumerate(self._bots, self._people):
            await self._insist(partial(c.SetBot, seat=seat, bot=BotSpec(level)))

    async def _move(self, game: GameSeen, number: int) -> None:
        if number < self._people:
            await super()._move(game, number)
        # A move that a bot got in ahead of is not tried again, so the next is timed afresh.
        self._sent = 0.0

    async def finish(self) -> None:
        await super().finish()
        self._earlier_steps, self.seats[0].step = self.steps, -1

    def _check(self, recorded: list[Action]) -> None:
        if not self._bots:
            super()._check(recorded)
            return
        # A bot's bid may come between a person's look and their move, so steps need not match.
        kept = Counter(action for action in recorded if action.seat < self._people)
        sent = Counter(self._acknowledged.values())
        self._tally.lost += (sent - kept).total()
        self._tally.repeated += sum(not isinstance(a, Pass) for a in (kept - sent).elements())


class SkippingTable(EveningTable):
    """Four Smartest bots, whose host skips to the end of one game after another."""

    def __init__(
        self,
        site: Site,
        tally: Tally,
        luck: random.Random,
        rules: Mapping[str, Any],
        on_end: Callable[[LoadPlayer, str], None],
    ) -> None:
        super().__init__(site, tally, luck, rules, bots=["smartest"] * _SEATS, spectators=1)
        self._on_end = on_end
        self._seen = -1

    async def _move(self, game: GameSeen, number: int) -> None:  # noqa: ARG002
        # One skip lasts for 4,000 actions.
        if self._seen < 0 or game.step - self._seen > 3000:
            self._seen = game.step
            await self._ask(self.seats[0], c.Hurry)

    async def finish(self) -> None:
        await super().finish()
        self._seen = -1
        self._on_end(self.seats[0], self.code)
