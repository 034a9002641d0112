"""Smartest's advice, for a person who plays against bots alone."""

from passgo.bots.bot import Bot
from passgo.engine.phrases import of_move
from passgo.rooms.protocol import commands as c
from passgo.rooms.protocol.messages import Done, Hint
from passgo.rooms.room_context import RoomContext
from passgo.rooms.state import CommandError
from passgo.text.english import english
from passgo.text.phrase import phrase


def hint(context: RoomContext, member: int, command: c.AskHint) -> Done:
    match, seat = context.live(), context.own_seat(member)
    if not context.state.plays_alone(seat):
        raise CommandError(phrase("room.no_hints"))
    if not match.waits_on(seat):
        raise CommandError(phrase("refusal.not_your_move"))
    choice = match.adviser(seat).decide(match.table)
    if match.refusal(choice.action):
        # Only the room's limits on offers can be in the way.
        choice = Bot(seat, "smartest", trades=False, model=context.supplies.model).decide(
            match.table
        )
    move, why = of_move(choice.action), choice.why
    return Done(command.id, hint=Hint(choice.action, english(move), english(why), move, why))
