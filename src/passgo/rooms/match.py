"""A room's game: each action goes through here, to keep the clocks and the log in step."""

from collections import deque
from typing import cast

from msgspec.structs import replace

from passgo.bots.brain import Bot
from passgo.bots.model import Model
from passgo.engine import actions as a
from passgo.engine.events import AuctionOpened, Event, RentNoted, Threw, WentOut
from passgo.engine.frames import Auction, Bill, Decision, Proposal
from passgo.engine.game import Game
from passgo.engine.table import Table
from passgo.rooms import pace, patience
from passgo.rooms.clocks import Clocks
from passgo.rooms.journal import Journal
from passgo.rooms.names import isolated
from passgo.rooms.state import Declined, Exit, RoomState

_TIMEOUTS_TO_STAND_IN = 2
_MOVES_FOR_HINTS = 24


def note_exits(state: RoomState, events: list[Event], turn: int) -> None:
    for event in events:
        if isinstance(event, WentOut):
            state.seats[event.seat].exit = Exit(turn, event.heir, event.resigned)


class Match:
    def __init__(
        self, state: RoomState, game: Game, journal: Journal, model: Model | None, now: float
    ) -> None:
        self.state = state
        self.game = game
        self.table = game.table
        self.journal = journal
        self.clocks = Clocks(state, game.table, now)
        #: How many more actions the bots may play without pauses.
        self.hurry = 0
        self.bots_think = True
        #: A lone person's last deals and dealings, so that a hint does not undo or repeat them.
        self.own_moves: deque[tuple[Table, a.Action]] = deque(maxlen=_MOVES_FOR_HINTS)
        self._model = model
        self._bots: dict[int, Bot] = {}
        self._paused_at = now
        self._paused_for = 0.0

    def time(self, now: float) -> float:
        """Game time, which stands still in a pause."""
        return (self._paused_at if self.state.paused else now) - self._paused_for

    def real(self, time: float) -> float:
        return time + self._paused_for

    def pause(self, now: float, *, on: bool) -> None:
        if on:
            self._paused_at = now
        else:
            self._paused_for += now - self._paused_at
        self.state.paused = on

    def bot(self, seat: int) -> Bot:
        """The seat's own bot, or the stand-in for its person."""
        if seat not in self._bots:
            seats, spec = self.state.seats, self.state.seats[seat].bot
            self._bots[seat] = Bot(
                seat,
                spec.level if spec else "normal",
                spec.personality if spec else "balanced",
                seed=f"{self.state.code}:{seat}:{self.state.step}",
                people=frozenset(at for at, other in enumerate(seats) if other.bot is None),
                trades=spec is not None,
                model=self._model,
            )
        return self._bots[seat]

    def refusal(self, action: a.Action) -> str | None:
        """Why the rules or the room would not allow an action."""
        if refusal := self.game.check(action):
            return refusal.reason
        return patience.check(self.state, self.table, self.clocks, action)

    def play(self, action: a.Action, now: float, remark: str = "", *, queued: bool = False) -> None:
        """Raises `Declined`, changing nothing. A `queued` move is shown after what came before."""
        if reason := self.refusal(action):
            raise Declined(reason)
        state, table, time = self.state, self.table, self.time(now)
        before, turn = cast("Decision", table.decision), table.turns
        # An offer on the last of its maker's time is not the receiver's to be blamed for.
        full_time = (
            not isinstance(before, Proposal) or self.clocks.length() >= state.settings.turn_timer
        )
        patience.count_time(state, table, before, self.clocks.spent(time))
        events = self.game.apply(action)
        state.step += 1
        self.journal.actions.append(action)
        self.show(events, turn, now, remark, queued=queued)
        if isinstance(action, a.Timeout) and full_time:
            self._count_timeout(action.seat)
        note_exits(state, events, turn)
        for event in events:
            self._note(event)
        if table.winner is not None:
            state.phase = "over"
        else:
            self._move_clocks(before, action, events, time)

    def show(
        self, events: list[Event], turn: int, now: float, remark: str = "", *, queued: bool = False
    ) -> None:
        beats = pace.beats(events, turn, self.state.settings.speed)
        if remark:
            beats[0].remark = remark
        if self.hurry:
            self.hurry -= 1
            for beat in beats:
                beat.ms = 0
        self.journal.beats += beats
        start = max(self.time(now), self.clocks.shown) if queued else self.time(now)
        shown = start + sum(beat.ms for beat in beats) / 1000
        self.clocks.shown = max(self.clocks.shown, shown)

    def _note(self, event: Event) -> None:
        patience.count(self.state, self.table, event)
        if isinstance(event, Threw):
            self.clocks.holds.clear()
        elif isinstance(event, RentNoted):
            self.clocks.claims[event.owner] = self.clocks.shown

    def _count_timeout(self, at: int) -> None:
        seat = self.state.seats[at]
        seat.timeouts += 1
        if self.state.settings.stand_in and seat.timeouts >= _TIMEOUTS_TO_STAND_IN:
            self.set_stand_in(at, on=True)

    def set_stand_in(self, seat: int, *, on: bool) -> None:
        if self.state.seats[seat].stand_in != on:
            self.state.seats[seat].stand_in = on
            self.state.seats[seat].timeouts = 0
            name = isolated(self.state.name_at(seat))
            self.journal.notice(f"A bot is playing for {name}." if on else f"{name} is back.")

    def _move_clocks(
        self, before: Decision, action: a.Action, events: list[Event], time: float
    ) -> None:
        table, clocks = self.table, self.clocks
        after = table.decision
        rolled = any(isinstance(event, Threw) for event in events)
        same_auction = (
            isinstance(before, Auction)
            and isinstance(after, Auction)
            and not any(isinstance(event, AuctionOpened) for event in events)
        )
        if isinstance(before, Auction) and not same_auction:
            for seat in self.state.seats:
                seat.orders = replace(seat.orders, bid_limit=None, leave_auction=False)

        if after is before and not rolled:
            if isinstance(after, Bill):
                clocks.restart(time)
        elif same_auction and table.settings.bidding == "open":
            if isinstance(action, a.Bid):
                clocks.restart(time)
        else:
            if not rolled and not isinstance(before, (Auction, Proposal)):
                clocks.interrupt(before, time)
            clocks.open_decision(time)
            self.state.decision_step = self.state.step
        if isinstance(after, Auction) and not same_auction:
            self.state.auction_step = self.state.step
