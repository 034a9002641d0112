"""A room's game: each action goes through here, to keep the clocks and the log in step."""

from collections import deque
from collections.abc import Callable
from typing import TypeVar, cast

import msgspec
from msgspec.structs import replace

from passgo.bots.bot import Bot
from passgo.bots.learned.model import Model
from passgo.engine import actions as a
from passgo.engine.decisions import Auction, Bill, Decision, Proposal, Rolling, waited_on
from passgo.engine.events import AuctionOpened, BidPlaced, Event, Passed, RentNoted, Threw, Traded
from passgo.engine.game import Game
from passgo.engine.rules.rulebook import MANAGE, timeout_action
from passgo.rooms.clocks.deadlines import Clocks
from passgo.rooms.journal import Journal
from passgo.rooms.play import animation_times, exits_and_peak_board, offer_limits
from passgo.rooms.protocol.messages import Beat
from passgo.rooms.protocol.orders import FOR_ONE_AUCTION
from passgo.rooms.state import CommandError, Progress, RoomState
from passgo.rooms.worker_questions import (
    Answer,
    BotMoves,
    Plan,
    PlannedMove,
    Question,
    Thought,
    Unanswered,
)
from passgo.text.english import english
from passgo.text.phrase import Phrase, phrase

A = TypeVar("A")

_TIMEOUTS_TO_STAND_IN = 2
#: After this many actions, the coach no longer goes on from its last hint.
_HINT_MEMORY = 200
#: How long bots and standing orders may take over one auction. After that they bid at once.
AUCTION_SECONDS = 2.5
_DEALINGS = (*MANAGE, a.SellSet, a.Counter, a.Accept)


def _bidder(beat: Beat) -> int | str | None:
    """Who bid or passed, if that is what a beat tells."""
    if isinstance(beat.event, BidPlaced):
        return beat.event.bidder
    return beat.event.seat if isinstance(beat.event, Passed) else None


class Match:
    def __init__(
        self, state: RoomState, game: Game, journal: Journal, model: Model | None, now: float
    ) -> None:
        self.state = state
        self.game = game
        self.table = game.table
        self.journal = journal
        self.clocks = Clocks(state, game.table, now)
        self.model = model
        #: The calendar's date at which `now` was 0.
        self.epoch: Callable[[], float] = float
        #: The coming moves, as a worker has played them out. Any other move discards them.
        self.plan: deque[PlannedMove] = deque()
        #: The coach's notes from its last hint, and what has been played since.
        self.hint_notes: bytes | None = None
        self.since_hint: list[a.Action] = []
        self.hint_seat: int | None = None
        self._answered: tuple[Question, Answer] | None = None
        self._stopped_at: float | None = now
        self._stopped_for = 0.0
        self._ending = False

    @property
    def running(self) -> bool:
        return self._stopped_at is None

    def time(self, now: float) -> float:
        """Game time, which stands still in a pause and in an empty room."""
        return (now if self._stopped_at is None else self._stopped_at) - self._stopped_for

    def real(self, time: float) -> float:
        return time + self._stopped_for

    def date(self, now: float) -> float:
        return self.epoch() + now

    def time_on(self, date: float) -> float:
        """The game time that a date will have, if the game goes on until then."""
        return date - self.epoch() - self._stopped_for

    def set_running(self, now: float, *, on: bool) -> None:
        if self._stopped_at is None:
            self._stopped_at = None if on else now
        elif on:
            self._stopped_for += now - self._stopped_at
            self._stopped_at = None

    @property
    def rushed(self) -> bool:
        """Whether bots and standing orders have used up their time in the open auction."""
        progress = self.state.progress
        in_auction = isinstance(self.table.decision, Auction)
        return in_auction and (progress.hurry > 0 or progress.auction_seconds >= AUCTION_SECONDS)

    def waits_on(self, seat: int) -> bool:
        return seat in waited_on(cast("Decision", self.table.decision))

    @property
    def waits_on_a_person(self) -> bool:
        waited = waited_on(cast("Decision", self.table.decision))
        return any(not self.state.seats[at].automatic for at in waited)

    def people_in(self) -> list[int]:
        """The seats that are still in, and that no bot plays."""
        return [at for at in self.table.seats_in() if not self.state.seats[at].automatic]

    def voters(self) -> list[int]:
        return [at for at in self.people_in() if not self.state.is_program(at)]

    def chances(self) -> list[float] | None:
        """Each seat's chance of winning from here, if there is a model."""
        return (
            [round(each, 3) for each in self.model.win_chances(self.table)] if self.model else None
        )

    def thought_of(self, seat: int) -> Thought | None:
        """The next move of the seat's bot or stand-in, if a worker has found it."""
        thought = self.plan[0].thought if self.plan else None
        return thought if thought and thought.seat == seat else None

    def remember(self, seat: int, memory: bytes | None) -> None:
        if memory:
            self.state.progress.bots[seat] = msgspec.Raw(memory)

    def take_answer(self, question: Question, answer: Answer) -> None:
        """Only one that is for this very step."""
        if not isinstance(question, BotMoves):
            self._answered = question, answer
        elif isinstance(answer, Plan):
            self.plan = deque(answer.moves)
        else:
            self.plan = deque([PlannedMove(None, Thought(question.seat))])

    def drop_answer(self) -> None:
        self._answered = None

    def answer_to(self, question: Question, kind: type[A]) -> A:
        """For a command's handler. Raises `Unanswered` at first, or `CommandError`."""
        if not self._answered or self._answered[0] != question:
            raise Unanswered(question)
        (_, answer), self._answered = self._answered, None
        if not isinstance(answer, kind):
            raise CommandError(phrase("error.bug"))
        return answer

    def adviser(self, seat: int) -> Bot:
        """The bot that gives a seat its hints."""
        adviser = Bot(seat, "smartest", model=self.model)
        if saved := self.state.progress.adviser.get(seat):
            adviser.restore(bytes(saved), self.table)
        return adviser

    def play_for_person(self, action: a.Action, now: float, *, queued: bool = False) -> None:
        """As `play`, and the bot that gives them hints remembers it."""
        remembered = type(action) in _DEALINGS and self.state.may_hint(action.seat)
        before = self.table.copy() if remembered else None
        self.play(action, now, queued=queued)
        if before:
            adviser = self.adviser(action.seat)
            adviser.recall(before, action)
            self.state.progress.adviser[action.seat] = msgspec.Raw(adviser.save())

    def refusal(self, action: a.Action) -> Phrase | None:
        """Why the rules or the room would not allow an action."""
        if refusal := self.game.check(action):
            return refusal.phrase
        return offer_limits.check(self.state, self.table, self.clocks, action)

    def play(
        self,
        action: a.Action,
        now: float,
        remark: Phrase | None = None,
        *,
        queued: bool = False,
        by_order: bool = False,
    ) -> None:
        """Raises `CommandError`, changing nothing. A `queued` move is shown after the last."""
        if reason := self.refusal(action):
            raise CommandError(reason)
        state, table, time = self.state, self.table, self.time(now)
        before, turn, mover = cast("Decision", table.decision), table.turns, table.turn
        # A timeout is not counted if the offer's clock was cut short by its maker's limit.
        full_time = (
            not isinstance(before, Proposal) or self.clocks.length() >= state.settings.turn_timer
        )
        spent, rushed = self.clocks.spent(time), self.rushed
        # Do not charge gifted time to the offerer.
        offer_limits.count_time(state, table, before, max(0.0, spent - self.clocks.extra))
        was = exits_and_peak_board.Before.of(table)
        events = self.game.apply(action)
        state.step += 1
        self.journal.actions.append(action)
        if self.plan and self.plan.popleft().action != action:
            self.plan.clear()
        if self.hint_notes:
            self.since_hint.append(action)
            if len(self.since_hint) > _HINT_MEMORY:
                self.hint_notes, self.since_hint = None, []
        beats = animation_times.beats_of_action(
            events, turn, self._speed_of(action.seat), before, table
        )
        # The only line of a turn's end is the next player's.
        if by_order and not isinstance(action, a.EndTurn):
            beats[0].by_order = True
        if remark:
            beats[0].remark, beats[0].remark_phrase = english(remark), remark
        self.show(beats, now, queued=queued, rushed=rushed)
        if isinstance(action, a.Timeout):
            state.seats[action.seat].waited += spent
            state.seats[action.seat].timeouts += full_time
            self.heed_timeouts(action.seat)
        exits_and_peak_board.note(state, table, was, events)
        for event in events:
            self._note(event)
        if table.winner is not None:
            state.phase, state.progress = "over", Progress()
        else:
            self._move_clocks(before, action, events, time)
            if state.progress.hurry and self.waits_on_a_person:
                state.progress.hurry = 0
            self._end_if_turns_are_even(mover, now)

    def _end_if_turns_are_even(self, mover: int, now: float) -> None:
        """`mover` had the turn before the last action."""
        first, table, progress = self.state.ends_before, self.table, self.state.progress
        if first is None or self._ending:
            return
        seats = len(table.players)
        progress.turns_are_even |= (table.turn - first) % seats < (mover - first) % seats
        if not (progress.turns_are_even and isinstance(table.decision, Rolling)):
            return
        # The owners of the last rents would have had until the next roll to ask for them.
        if table.claims:
            self.play(a.Claim(table.claims[0].owner), now, queued=True)
        else:
            self.end_with_no_winner(now, phrase("notice.turns_even"))

    def end_with_no_winner(self, now: float, notice: Phrase) -> None:
        """What is owed is first paid, as by a timeout, so nobody gains by sitting on a debt."""
        state, table, self._ending = self.state, self.table, True
        while (decision := table.decision) and any(map(table.owed, table.seats_in())):
            if table.claims and not self.refusal(claim := a.Claim(table.claims[0].owner)):
                self.play(claim, now, queued=True)
            else:
                self.play(timeout_action(decision, waited_on(decision)[0]), now, queued=True)
        if table.winner is None:
            state.phase, state.progress = "over", Progress()
            self.journal.notice(notice)

    def _speed_of(self, seat: int) -> animation_times.Speed:
        bot = self.state.seats[seat].bot
        return "brisk" if bot and bot.speed == "fast" else self.state.settings.speed

    def show(
        self, beats: list[Beat], now: float, *, queued: bool = False, rushed: bool = False
    ) -> None:
        progress = self.state.progress
        if rushed and (bidder := _bidder(beats[0])) is not None:
            beats[0].ms = 0
            self._drop_earlier_bid(bidder)
        if progress.hurry:
            # Rushed bids are not counted, or one auction in $1 steps would use up `hurry`.
            progress.hurry -= not rushed
            for beat in beats:
                beat.ms = 0
        self.journal.beats += beats
        start = max(self.time(now), self.clocks.shown) if queued else self.time(now)
        shown = start + sum(beat.ms for beat in beats) / 1000
        self.clocks.shown = max(self.clocks.shown, shown)

    def _drop_earlier_bid(self, bidder: int | str) -> None:
        """Of a run of bids that nobody has seen, the log keeps each bidder's last."""
        beats = self.journal.beats
        for at in reversed(range(len(beats))):
            if _bidder(beats[at]) is None:
                return
            if _bidder(beats[at]) == bidder:
                del beats[at]
                return

    def _note(self, event: Event) -> None:
        offer_limits.count(self.state, self.table, event)
        if isinstance(event, Threw):
            self.clocks.holds.clear()
        elif isinstance(event, Traded) and self.state.placard:
            self.state.deals += 1
        elif isinstance(event, RentNoted):
            self.clocks.claims[event.owner] = self.clocks.shown
        elif isinstance(event, Passed) and event.seat not in self.state.progress.passed:
            self.state.progress.passed.append(event.seat)

    def heed_timeouts(self, at: int) -> None:
        """After two timeouts in a row a bot stands in, or else the host may put one in."""
        seat = self.state.seats[at]
        if seat.timeouts >= _TIMEOUTS_TO_STAND_IN and not self.table.players[at].out:
            seat.overdue = max(seat.overdue, 1)
            if self.state.settings.stand_in:
                self.set_stand_in(at, on=True)

    def set_stand_in(self, seat: int, *, on: bool) -> None:
        self.state.seats[seat].minded &= on
        if self.state.seats[seat].stand_in != on:
            self.state.seats[seat].stand_in = on
            self.state.seats[seat].attended_to()
            name = self.state.name_at(seat)
            self.journal.notice(
                phrase("notice.stand_in", name=name) if on else phrase("notice.back", name=name)
            )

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
            self.state.progress.auction_seconds, self.state.progress.passed = 0.0, []
            for seat in self.state.seats:
                seat.orders = replace(seat.orders, **FOR_ONE_AUCTION)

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
            if isinstance(before, Proposal) or isinstance(after, Proposal):
                self._carry_waits_over()
            self.state.decision_step = self.state.step
        if isinstance(after, Auction) and not same_auction:
            self.state.auction_step = self.state.step

    def _carry_waits_over(self) -> None:
        """An offer only interrupts a decision, so over days it gives no fresh time to answer."""
        for seat in self.state.seats:
            if (wait := seat.days.wait) and wait.step == self.state.decision_step:
                wait.step = self.state.step
