"""When things fall due in a live game.

Deadlines are worked out from the open decision whenever they are asked for, never scheduled, so a
late timer cannot act on a later decision. Times here are game time, which can stand still.
"""

import math
from typing import NamedTuple, cast

from passgo.engine.decisions import Auction, Decision, Proposal, Rolling
from passgo.engine.offer_limits import in_debt
from passgo.engine.table import Table
from passgo.rooms.state import RoomState

#: A person's roll waits this long for a claim. A bot would roll at once, so it waits longer.
CLAIM_SECONDS, BOT_CLAIM_SECONDS = 3.0, 8.0
HOLD_SECONDS = 15.0
STALL_SECONDS = 120.0
EXTRA_SECONDS = 60.0
#: At a table with no host, a bot minds the seat of someone who has been away this long.
MINDING_SECONDS = 30.0


class _Interrupted(NamedTuple):
    decision: Decision
    spent: float
    extended: bool


def offerer(proposal: Proposal) -> int:
    """Who began this exchange of offers."""
    return proposal.seat if proposal.counters % 2 else proposal.maker


class Clocks:
    def __init__(self, state: RoomState, table: Table, time: float) -> None:
        self._state = state
        self._table = table
        #: When the table will have shown all that has happened.
        self.shown = time
        #: When the open decision's clock started, moved back by any time that it used earlier.
        self.started = time
        #: Since when each away seat has been away.
        self.away: dict[int, float] = {}
        #: When each seat's device last came or sent a command.
        self.stirred: dict[int, float] = {}
        #: When each seat last asked to watch its orders play.
        self.began_watching: dict[int, float] = {}
        #: When each owner's newest claim was shown.
        self.claims = {claim.owner: time for claim in table.claims}
        #: Until when each seat holds the roll. None until there is a roll to hold.
        self.holds: dict[int, float | None] = dict.fromkeys(state.progress.holding)
        #: The room was empty during this decision, as after a restart, so absence is not penalised.
        self.was_empty = True
        #: When a game in which time has been called ends at the latest.
        cut_off = state.called and not state.over_days
        self.last_round_ends = time + state.progress.last_round_left if cut_off else math.inf
        extended = state.progress.extended
        #: Whether the open decision has been given another minute, and the seconds that adds now.
        self.extended = len(table.stack) - 1 in extended
        self.extra = EXTRA_SECONDS * self.extended
        self._interrupted = [
            _Interrupted(cast("Decision", table.stack[depth]), spent, depth in extended)
            for depth, spent in state.progress.used.items()
        ]
        self.begin_holds(time)

    def note_progress(self) -> None:
        """Put into the room's state what must outlive a restart."""
        progress = self._state.progress
        progress.holding = list(self.holds)
        under = {
            depth: old
            for old in self._interrupted
            for depth, frame in enumerate(self._table.stack)
            if frame is old.decision
        }
        progress.used = {depth: old.spent for depth, old in under.items()}
        progress.extended = [depth for depth, old in under.items() if old.extended]
        if self.extended:
            progress.extended.append(len(self._table.stack) - 1)

    def extend(self) -> None:
        self.extended, self.extra = True, EXTRA_SECONDS

    def spent(self, time: float) -> float:
        return max(0.0, time - self.started)

    def restart(self, time: float) -> None:
        self.started = max(time, self.shown)
        self.was_empty, self.extra = False, 0.0

    def interrupt(self, decision: Decision, time: float) -> None:
        """Keep a decision's used time, for when play comes back to it."""
        self._interrupted.append(_Interrupted(decision, self.spent(time), self.extended))

    def open_decision(self, time: float) -> None:
        self.restart(time)
        stack = self._table.stack
        kept = [old for old in self._interrupted if any(old.decision is f for f in stack)]
        self.extended = False
        if kept and kept[-1].decision is stack[-1]:
            resumed = kept.pop()
            self.started -= resumed.spent
            if resumed.extended:
                self.extend()
        self._interrupted = kept
        self.begin_holds(time)

    def begin_holds(self, time: float) -> None:
        """Start the holds that were waiting for a roll. The roller's clock waits with them."""
        decision = self._table.decision
        if not isinstance(decision, Rolling):
            return
        self.holds.pop(decision.seat, None)
        waiting = [seat for seat, until in self.holds.items() if until is None]
        for seat in waiting:
            self.holds[seat] = max(time, self.shown) + HOLD_SECONDS
        if waiting:
            self.started += HOLD_SECONDS

    def earliest_roll(self) -> float:
        """A roll waits for holds, and for people to see the claims that it would end."""
        decision = self._table.decision
        if not isinstance(decision, Rolling):
            return -math.inf
        waits = [until for until in self.holds.values() if until is not None]
        seconds = BOT_CLAIM_SECONDS if self._state.seats[decision.seat].automatic else CLAIM_SECONDS
        waits += [
            self.claims[claim.owner] + seconds
            for claim in self._table.claims
            if claim.payer != decision.seat and claim.owner not in self.away
        ]
        return max(waits, default=-math.inf)

    def offer_time_left(self, seat: int) -> float:
        """How much longer a player's offers may hold up the table this round."""
        if in_debt(self._table):
            return math.inf
        allowed = self._state.settings.time_control.offer_seconds_a_round
        return allowed - self._state.seats[seat].offer_seconds

    def length(self) -> float:
        """The open decision's full time: infinite if it has no clock."""
        decision = self._table.decision
        length = self._state.settings.time_control.seconds_for(decision)
        if isinstance(decision, Proposal):
            return min(length, self.offer_time_left(offerer(decision)))
        return length

    def overdue_at(self, at: int) -> float:
        """When a seat that is waited on will have kept the table waiting another 2 minutes."""
        seat = self._state.seats[at]
        return self.started + self.extra + STALL_SECONDS * (seat.overdue + 1) - seat.waited

    def deadline(self, seat: int) -> float:
        deadline = self.started + self.length()
        quick = isinstance(self._table.decision, (Auction, Proposal))
        if quick and seat in self.away and not self.was_empty:
            patience = self._state.settings.time_control.away_seconds
            deadline = min(deadline, max(self.started, self.away[seat]) + patience)
        return deadline + self.extra
