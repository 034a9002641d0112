"""Carrying out commands, and holding those that must wait."""

import math
from typing import NamedTuple

from msgspec import UNSET

from passgo.rooms.commands import COMMANDS
from passgo.rooms.days import looks
from passgo.rooms.play.player_commands import NotYet
from passgo.rooms.protocol.commands import Command
from passgo.rooms.protocol.messages import CommandRefused, Done
from passgo.rooms.room_context import RoomContext
from passgo.rooms.state import CommandError
from passgo.rooms.worker_questions import Question, Unanswered
from passgo.text.phrase import Phrase, phrase

_REMEMBERED_COMMANDS = 8
_QUESTIONS_A_LINK = 8


class _Held(NamedTuple):
    link: int
    command: Command
    question: Question | None = None


class Dispatcher:
    """Each command gets exactly one reply, in the journal."""

    def __init__(self, context: RoomContext) -> None:
        self._context = context
        #: One that waits for a hold to end, or for a claim to be seen.
        self._roll: _Held | None = None
        #: Those that wait for a worker, oldest first.
        self._asking: list[_Held] = []

    @property
    def unanswered(self) -> set[tuple[int, str]]:
        """Each held command's link and id."""
        return {(held.link, held.command.id) for held in (self._roll, *self._asking) if held}

    @property
    def question(self) -> Question | None:
        return self._asking[0].question if self._asking else None

    @property
    def roll_due(self) -> float:
        """When the held roll gets its reply: at once, if play has stopped."""
        state, match = self._context.state, self._context.match
        if not (match and self._roll):
            return math.inf
        stopped = not match.running or state.phase != "live"
        return -math.inf if stopped else match.real(match.clocks.earliest_roll())

    def carry_out(self, link: int, command: Command) -> bool:
        """False if it was refused, is held, or had been carried out before."""
        try:
            return self._run(link, command)
        except CommandError as error:
            self._refuse(link, command, error.phrase)
        except NotYet:
            if self._roll and self._roll.command.id != command.id:
                self._refuse(self._roll.link, self._roll.command, phrase("room.rolled_again"))
            self._roll = _Held(link, command)
        except Unanswered as unanswered:
            if sum(held.link == link for held in self._asking) >= _QUESTIONS_A_LINK:
                self._refuse(link, command, phrase("limit.messages"))
            elif (link, command.id) not in self.unanswered:
                self._asking.append(_Held(link, command, unanswered.question))
        return False

    def retry_roll(self) -> None:
        if (held := self._roll) and self.roll_due <= self._context.now:
            self._roll = None
            self.carry_out(held.link, held.command)

    def retry_questions(self) -> list[Command]:
        """Returns those that were carried out."""
        asking, self._asking = self._asking, []
        return [held.command for held in asking if self.carry_out(held.link, held.command)]

    def _run(self, link: int, command: Command) -> bool:
        context, entry = self._context, COMMANDS[type(command)]
        first = context.speaker(link)
        if first is None:
            raise CommandError(phrase("room.not_in_room"))
        member = first if command.by is UNSET else command.by
        if member not in context.state.device_of(first):
            raise CommandError(phrase("room.other_device"))
        if context.state.over_days:
            looks.stir(context, context.state.members[member].person)
        sender = context.state.members[member]
        if command.id in sender.recent:
            context.journal.replies.append((link, Done(command.id)))
            return False
        if entry.who == "player":
            done = entry.handler(context, context.own_seat(member), command)
        else:
            if entry.who != "member":
                context.require_host(member, entry.who)
            done = entry.handler(context, member, command)
        if context.state.over_days and entry.saves != "nothing":
            looks.see_offers(context, sender.person)
        if done is None:
            sender.recent = (*sender.recent[1 - _REMEMBERED_COMMANDS :], command.id)
        context.journal.replies.append((link, done or Done(command.id)))
        return True

    def _refuse(self, link: int, command: Command, reason: Phrase) -> None:
        self._context.journal.replies.append((link, CommandRefused.of(command.id, reason)))
