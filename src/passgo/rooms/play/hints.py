"""The coach's advice, for a person who may have hints."""

from passgo.engine import actions as a
from passgo.engine.refusal import Refused
from passgo.playout.actions import SpaceAction
from passgo.rooms.play import player_commands
from passgo.rooms.protocol import commands as c
from passgo.rooms.protocol.messages import Done
from passgo.rooms.room_context import RoomContext
from passgo.rooms.state import CommandError
from passgo.rooms.worker_questions import HintFor, HintGiven
from passgo.text.phrase import phrase


def hint(context: RoomContext, seat: int, command: c.AskHint) -> Done:
    match = context.live()
    if not context.state.may_hint(seat):
        barred = "allow_hints" in context.state.host_may_not
        raise CommandError(phrase("room.no_hints_here" if barred else "room.no_hints"))
    if not match.waits_on(seat):
        raise CommandError(phrase("refusal.not_your_move"))
    # The notes of another player's hint have that player's plan, and their top bid.
    notes, since = (match.hint_notes, match.since_hint) if match.hint_seat == seat else (None, [])
    asked = HintFor(seat, notes, since.copy())
    given = match.answer_to(asked, HintGiven)
    match.hint_seat, match.hint_notes, match.since_hint = seat, given.notes, []
    # This is saved before the hint is sent, so no crash can forget it.
    context.state.forfeit_gain("hint")
    return Done(command.id, hint=given.hint)


def play_line(context: RoomContext, seat: int, command: c.PlayLine) -> None:
    match, actions = context.live(), command.actions
    player_commands.check_fresh(match, seat, command.step, loose=False)
    if any(action.seat != seat for action in actions):
        raise CommandError(phrase("room.not_your_seat"))
    *managing, last = actions
    if not all(isinstance(action, SpaceAction) for action in managing) or not isinstance(
        last, SpaceAction | a.Buy | a.Decline | a.Bid | a.EndTurn
    ):
        raise CommandError(phrase("room.plan_changed"))
    trial = match.game.copy()
    try:
        for action in actions:
            # Paying a debt can lead to a card, and a refusal must not tell which.
            if trial.table.decision is not match.table.decision:
                raise CommandError(phrase("room.plan_changed"))
            trial.apply(action)
    except Refused as error:
        raise CommandError(error.phrase) from None
    for action in actions:
        match.play_for_person(action, context.now, queued=True)
    player_commands.note_acted(match, seat)
