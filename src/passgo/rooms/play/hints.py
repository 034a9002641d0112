"""The coach's advice, for a person who plays against bots alone."""

from passgo.analysis.coach.hinting import Hinter
from passgo.analysis.coach.move_wording import move_of
from passgo.engine import actions as a
from passgo.engine.refusal import Refused
from passgo.playout.actions import SpaceAction
from passgo.rooms.play import player_commands
from passgo.rooms.protocol import commands as c
from passgo.rooms.protocol.messages import Done, Hint, HintLine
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
    bots = (at for at, other in enumerate(context.state.seats) if other.bot)
    match.hinter = match.hinter or Hinter()
    counsel = match.hinter.counsel(
        match.table, match.coach_bots(seat, bots), lambda action: not match.refusal(action)
    )
    lines = []
    for line, chance in zip(counsel.lines, counsel.chances, strict=True):
        move = move_of(match.table, line)
        lines.append(HintLine([*line.actions], chance and round(chance, 4), english(move), move))
    best, why = lines[0], counsel.why
    given = Hint(best.actions[0], best.text, english(why), best.phrase, why, lines, counsel.close)
    return Done(command.id, hint=given)


def play_line(context: RoomContext, member: int, command: c.PlayLine) -> None:
    match, seat, actions = context.live(), context.own_seat(member), command.actions
    player_commands.check_fresh(match, seat, command.step, loose=False)
    if any(action.seat != seat for action in actions):
        raise CommandError(phrase("room.not_your_seat"))
    *managing, last = actions
    if not all(isinstance(action, SpaceAction) for action in managing) or not isinstance(
        last, SpaceAction | a.Buy | a.Bid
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
