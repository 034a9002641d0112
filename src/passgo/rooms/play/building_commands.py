"""Building, selling and mortgaging by a plan, which is played whole or not at all."""

from passgo.engine.building_plans import plan
from passgo.rooms.play import player_commands
from passgo.rooms.protocol import commands as c
from passgo.rooms.protocol.messages import Done
from passgo.rooms.room_context import RoomContext
from passgo.rooms.state import CommandError
from passgo.text.phrase import phrase


def ask_plan(context: RoomContext, seat: int, command: c.AskPlan) -> Done:
    return Done(command.id, plan=plan(context.live().table, seat, command.levels, command.first))


def play_plan(context: RoomContext, seat: int, command: c.PlayPlan) -> None:
    match = context.live()
    player_commands.check_fresh(match, seat, command.step, loose=not match.waits_on(seat))
    planned = plan(match.table, seat, command.levels)
    if planned.phrase:
        raise CommandError(planned.phrase)
    if not planned.actions or planned.cash != command.cash:
        raise CommandError(phrase("room.plan_changed"))
    for action in planned.actions:
        match.play_for_person(action, context.now, queued=True)
    player_commands.note_acted(match, seat)
