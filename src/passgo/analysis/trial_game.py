"""A game that is played from a record for one question, with its bots and beats, and not kept."""

from typing import cast

from passgo.analysis.coach.coach_bots import PRICED, CoachBots, RecordBots
from passgo.bots.bot import Bot
from passgo.bots.learned.model import Model
from passgo.engine.actions import Action, Counter, Reject
from passgo.engine.decisions import Decision
from passgo.engine.events import Event
from passgo.engine.formats.record import Record
from passgo.engine.rules.rulebook import timeout_action
from passgo.engine.table import Table
from passgo.rooms.creation import known_bot
from passgo.rooms.play.animation_times import beats_of_action
from passgo.rooms.protocol.messages import Beat
from passgo.rooms.state import BotSpec
from passgo.text.english import english
from passgo.text.errors import PhraseError
from passgo.text.phrase import Phrase


class BadQuestion(PhraseError):
    """The record is sound, but what is asked of it cannot be answered."""


class TrialGame:
    def __init__(self, record: Record, model: Model | None, shown_from: int | None) -> None:
        """Raises `Invalid`. Beats are made from step `shown_from` on."""
        self.record = record
        self.model = model
        self.game = record.new_game()
        self.step = 0
        self.beats: list[Beat] = []
        self.bots: dict[int, Bot] = {}
        self._shown_from = shown_from
        #: The bots as the coach knows them, from the whole record.
        self.record_bots = RecordBots(record.players, model)
        self._unplayed = record.play(self.game, self._hear)

    @property
    def table(self) -> Table:
        return self.game.table

    def seat_bots(self, practising: int | None) -> None:
        """The record's bots. When a seat is practising, Normal plays for the other people."""
        specs = dict(enumerate(map(known_bot, self.record.players)))
        if practising is not None:
            specs = {at: spec or BotSpec() for at, spec in specs.items()} | {practising: None}
        people = frozenset(at for at, spec in specs.items() if not spec)
        self.bots = {
            at: Bot(at, spec.level, spec.personality, people=people, model=self.model)
            for at, spec in specs.items()
            if spec
        }
        self.record_bots.catch_up(self.table)
        for at, bot in self.record_bots.bots.items():
            if at in self.bots:
                self.bots[at].restore(bot.save(), self.table)

    def coach(self, seat: int) -> CoachBots:
        return self.record_bots.coach(seat, self.step, self.table)

    def bot_move(self, seat: int) -> tuple[Action, Phrase | None]:
        """The move of a bot that the game waits on, and what it says if it turns down an offer."""
        choice = self.bots[seat].decide(self.table)
        if self.game.check(choice.action):
            return timeout_action(cast("Decision", self.table.decision), seat), None
        return choice.action, choice.why if isinstance(choice.action, (Reject, Counter)) else None

    def play_record(self, until: int) -> None:
        """Play the record's actions up to a step, or to their end. Raises `RefusedAt`."""
        while self.step < min(until, len(self.record.actions)):
            # Most steps of a long record need no copy.
            before = self.table.copy() if self._shows or self.bots else None
            action, events = next(self._unplayed)
            if before:
                self._recall(before, action)
                self._show(before, events)
            self.step += 1

    def play(self, action: Action, remark: Phrase | None = None, *, recall: bool) -> None:
        """Play an action in place of the record's next. Raises `Refused`.

        A bot that has just chosen the action remembers it already, and needs no `recall`.
        """
        before, first = self.table.copy(), len(self.beats)
        self._hear(action)
        events = self.game.apply(action)
        if recall:
            self._recall(before, action)
        self._show(before, events)
        if remark and self._shows:
            self.beats[first].remark, self.beats[first].remark_phrase = english(remark), remark
        self.step += 1

    @property
    def _shows(self) -> bool:
        return self._shown_from is not None and self.step >= self._shown_from

    def _show(self, before: Table, events: list[Event]) -> None:
        if self._shows:
            self.beats += beats_of_action(
                events, before.turns, "normal", before.decision, self.table
            )

    def _hear(self, action: Action) -> None:
        if not (isinstance(action, PRICED) and self.game.check(action)):
            self.record_bots.hear(self.step, self.table, action)

    def _recall(self, before: Table, action: Action) -> None:
        if action.seat in self.bots:
            self.bots[action.seat].recall(before, action)
