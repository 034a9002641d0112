"""Smartest's advice, for a person who plays against bots alone."""

from typing import cast

from passgo.bots.bot import Bot
from passgo.engine.frames import Decision, waited_on
from passgo.engine.phrases import phrase
from passgo.rooms.protocol import commands as c
from passgo.rooms.protocol.messages import Done, Hint
from passgo.rooms.room_context import RoomContext
from passgo.rooms.state import CommandError


def hint(context: RoomContext, member: int, command: c.AskHint) -> Done:
    match, seat = context.live(), context.own_seat(member)
    if not context.state.plays_alone(seat):
        raise CommandError("There are no hints in a game between people.")
    if seat not in waited_on(cast("Decision", match.table.decision)):
        raise CommandError("It is not your move.")
    choice = match.adviser(seat).decide(match.table)
    if match.refusal(choice.action):
        # Only the room's limits on offers can be in the way.
        choice = Bot(seat, "smartest", trades=False, model=context.supplies.model).decide(
            match.table
        )
    words = phrase(choice.action)
    return Done(command.id, hint=Hint(choice.action, f"{words[0].upper()}{words[1:]}.", choice.why))
