"""Games over days between scripted friends: python -m benchmarks.days

Each visits once a day, at a time of their own, and keeps the default orders. By hand they play as
those orders do, and as a Normal bot where orders would ask. They deal as that bot does.
In the last trial three are always there, and the fourth stays for one turn of each visit.
The room is loaded from its last save whenever it has slept, as after a restart.
"""

import argparse
import itertools
import json
import math
import statistics
from collections.abc import Callable, Iterator
from functools import partial
from random import Random

from passgo.analysis import worker_answers
from passgo.bots.bot import Bot, Choice
from passgo.engine import actions as a
from passgo.engine.decisions import Bill, Managing, Proposal, Rolling, waited_on
from passgo.engine.rules import trade
from passgo.engine.settings import Preset
from passgo.engine.table import Table
from passgo.lab.arena import interval
from passgo.lab.workers import cores, in_order
from passgo.rooms import creation
from passgo.rooms.days import side_offers, views
from passgo.rooms.days.order_moves import move_by_orders
from passgo.rooms.days.time_to_answer import DAY
from passgo.rooms.journal import Outcome
from passgo.rooms.protocol import commands as c
from passgo.rooms.protocol.days import AnswerOffer, YourDays
from passgo.rooms.protocol.messages import CommandRefused
from passgo.rooms.room import Room
from passgo.rooms.room_context import RoomResources
from passgo.text.phrase import phrase

MOST_DAYS = 90
#: A visitor leaves once the game has stopped for someone else, or after this long.
VISIT_SECONDS = 900.0
_MOST_TURNS = 1000
_HOUR = 3600.0
_CASH_FOR_DEAL = phrase("bot.cash_for_deal")
_ids = map(str, itertools.count())


class Friend:
    """One person's choices. It sees what their browser is sent."""

    def __init__(self, seat: int, seed: str) -> None:
        self.seat = seat
        self._new_bot = partial(Bot, seat, "normal", seed=seed)
        self._bot = self._new_bot()
        self._managing = Managing(seat)
        self._answered: set[int] = set()
        self._dealt_in = 0

    def commands(self, table: Table, step: int, days: YourDays) -> Iterator[c.Command]:
        """What they would do next, best first. Any but the last may be refused."""
        decision = table.decision
        if not decision or table.players[self.seat].out:
            return
        for offer in days.offers:
            made = offer.terms.action
            if made.to == self.seat and not offer.agreed and offer.id not in self._answered:
                self._answered.add(offer.id)
                yield from self._answer(table, offer.id, made)
        if self._dealt_in != table.turns and not any(offer.agreed for offer in days.offers):
            yield from self._deal(table, step, days)
        if self.seat in waited_on(decision):
            promised = side_offers.promised_by(table, days.offers, self.seat)
            move = move_by_orders(table, decision, self.seat, days.orders, promised)
            move = move or self._bot.decide(table).action
            if isinstance(decision, Bill) and isinstance(move, a.Offer):
                move = Bot(self.seat, trades=False).decide(table).action
            yield c.Act(next(_ids), step, move)
            yield c.Act(next(_ids), step, a.Reject(self.seat))

    def _deal(self, table: Table, step: int, days: YourDays) -> Iterator[c.Command]:
        """As the bot does, they mortgage for an offer, and follow a refusal with a better one.

        An idea that cannot be put forward yet is not used up.
        """
        before = self._bot.save()
        idea = self._supposing(table, self._managing)
        busy = {at for offer in days.offers for at in side_offers.parties(offer)}
        on_turn = isinstance(table.decision, (Rolling, Managing)) and table.turn == self.seat
        if isinstance(offer := idea.action, a.Offer) and offer.to not in busy:
            yield _offering(table, offer)
        elif idea.why == _CASH_FOR_DEAL and on_turn and not busy:
            yield c.Act(next(_ids), step, idea.action)
        elif isinstance(offer, a.Offer) or idea.why == _CASH_FOR_DEAL:
            self._bot = self._new_bot()
            self._bot.restore(before, table)
        self._dealt_in = table.turns

    def _answer(self, table: Table, number: int, made: a.Offer) -> Iterator[c.Command]:
        if not trade.check_offer(table, made):
            asked = Proposal(self.seat, made.seat, made.give, made.take, made.lift)
            answer = self._supposing(table, Managing(made.seat), asked).action
            if isinstance(answer, a.Accept):
                yield AnswerOffer(next(_ids), number, accept=True, lift=answer.lift)
            elif isinstance(answer, a.Counter):
                counter = a.Offer(self.seat, made.seat, answer.give, answer.take, answer.lift)
                yield _offering(table, counter)
        yield AnswerOffer(next(_ids), number, accept=False)

    def _supposing(self, table: Table, *stack: Managing | Proposal) -> Choice:
        trial = table.copy()
        trial.stack, trial.turn = [*stack], stack[0].seat
        return self._bot.decide(trial)


def _offering(table: Table, offer: a.Offer) -> c.QueueOffer:
    deeds = (*offer.give.deeds, *offer.take.deeds)
    return c.QueueOffer(next(_ids), offer, tuple(deed for deed in deeds if table.mortgaged[deed]))


class Game:
    """A room with its own clock. Seat n's socket is link n."""

    def __init__(self, seed: str, preset: Preset, players: int) -> None:
        self.now = 0.0
        self._resources = RoomResources(Random(seed))
        self.room = creation.new_room("private", creation.Creator("0", "0"), self._resources, 0)
        self._saved = self.room.first_save().snapshot
        self.friends = [Friend(seat, f"{seed}:{seat}") for seat in range(players)]
        self.here: list[Friend] = []
        self.arrive(self.friends[0])
        room = {"pace": "days", "seats": players}
        self._send(0, c.Configure(next(_ids), rules={"preset": preset}, room=room))
        for friend in self.friends[1:]:
            self.arrive(friend)
        self._send(0, c.Start(next(_ids)))

    @property
    def table(self) -> Table:
        assert self.room.game
        return self.room.game.table

    def arrive(self, friend: Friend) -> None:
        if not self.here:
            self.room = Room.load(self._saved, self.room.version, self._resources, self.now)
        name = str(friend.seat)
        self._keep(self.room.connect(friend.seat, name, name, c.Hello(c.PROTOCOL), self.now))
        self.here.append(friend)

    def leave(self, friend: Friend) -> None:
        self._keep(self.room.disconnect(friend.seat, self.now))
        self.here.remove(friend)

    def visit(self, friend: Friend) -> None:
        """Among people who are always there, a visitor who stayed would play it all by hand."""
        turn, brief = self.table.turns, bool(self.here)
        self.arrive(friend)
        self.run(
            self.now + VISIT_SECONDS,
            while_it_moves=True,
            done=lambda: brief and self.table.turns > turn,
        )
        self.leave(friend)

    def run(
        self, until: float, *, while_it_moves: bool = False, done: Callable[[], bool] = bool
    ) -> None:
        """Those who are here play at once, and the room does what falls due."""
        while self.room.state.phase == "live" and self.table.turns < _MOST_TURNS:
            if done():
                return
            if any(map(self._move, self.here)):
                continue
            due = self.room.deadline
            if while_it_moves and due > self.now + _HOUR:
                return
            self.now = max(self.now, min(due, until))
            if due > until:
                return
            self._keep(self.room.tick(self.now))

    def _move(self, friend: Friend) -> bool:
        match = self.room.context.live()
        days = views.for_player(match, friend.seat)
        wishes = friend.commands(match.table, self.room.state.step, days)
        return any(self._send(friend.seat, command) for command in wishes)

    def _send(self, link: int, command: c.Command) -> bool:
        outcome = self.room.receive(link, command, self.now)
        self._keep(outcome)
        return not any(isinstance(message, CommandRefused) for _, message in outcome.sends)

    def _keep(self, outcome: Outcome) -> None:
        if outcome.save:
            self._saved = outcome.save.snapshot
        if think := outcome.think:
            self._keep(self.room.hear(think, worker_answers.answer(think, None), self.now))


def play(preset: Preset, daily: int, number: int) -> tuple[float, bool]:
    """The days that a game takes, and whether one of its `daily` visitors won.

    The others are always there. A game that is not over in `MOST_DAYS` takes for ever.
    """
    seed = f"days:{preset}:{number}"
    game, random = Game(seed, preset, 4), Random(seed)
    visitors = [game.friends[(number + each) % 4] for each in range(daily)]
    hours = {friend: random.uniform(0, 24) for friend in visitors}
    for friend in visitors:
        game.leave(friend)
    for day in range(MOST_DAYS):
        times = {each: day * DAY + (hours[each] + random.uniform(0, 2)) * _HOUR for each in hours}
        for friend in sorted(visitors, key=times.__getitem__):
            game.run(times[friend])
            if game.table.winner is not None:
                return game.now / DAY, game.friends[game.table.winner] in visitors
            game.visit(friend)
    return math.inf, False


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--games", type=int, default=100, help="the last trial plays five times as many"
    )
    parser.add_argument("--jobs", type=int, default=cores())
    asked = parser.parse_args()
    trials: list[tuple[Preset, int]] = [("standard", 4), ("quick", 4), ("standard", 1)]
    for preset, daily in trials:
        games = range(asked.games * (5 if daily == 1 else 1))
        results = list(in_order(partial(play, preset, daily), games, asked.jobs))
        days = sorted(length for length, _ in results)
        figures: dict[str, object] = {
            "preset": preset,
            "daily_visitors": daily,
            "games": len(days),
            "median_days": round(statistics.median(days), 1),
            "p90_days": round(days[len(days) * 9 // 10], 1),
            "unfinished": days.count(math.inf),
        }
        if daily == 1:
            figures["won_by_the_visitor"] = wins = sum(won for _, won in results)
            figures["interval_95"] = [round(end, 3) for end in interval(wins, len(days))]
        print(json.dumps(figures), flush=True)


if __name__ == "__main__":
    main()
