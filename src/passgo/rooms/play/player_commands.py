"""A player's commands in a live game."""

from passgo.bots.live.debts import raise_plan
from passgo.engine import actions as a
from passgo.engine.decisions import Bill, Rolling
from passgo.engine.rules.rulebook import MANAGE
from passgo.rooms.days import side_offers
from passgo.rooms.play.match import Match
from passgo.rooms.protocol import commands as c
from passgo.rooms.protocol.messages import Done
from passgo.rooms.room_context import RoomContext
from passgo.rooms.state import CommandError
from passgo.text.english import english
from passgo.text.phrase import phrase


class NotYet(Exception):
    """The roll is allowed, but must wait for a hold or for a claim to be seen."""


def act(context: RoomContext, seat: int, command: c.Act) -> None:
    match, action = context.live(), command.action
    if action.seat != seat:
        raise CommandError(phrase("room.not_your_seat"))
    # A program whose bot fails in debt may send `Timeout`: no other action does the same.
    in_debt = isinstance(match.table.decision, Bill)
    if isinstance(action, a.Timeout) and not (in_debt and context.state.is_program(seat)):
        raise CommandError(phrase("room.clock_only"))
    if isinstance(action, a.Inflate):
        raise CommandError(phrase("room.table_only"))
    # A claim, or managing on another's turn, stays valid when the decision changes.
    loose = isinstance(action, a.Claim) or (type(action) in MANAGE and not match.waits_on(seat))
    check_fresh(match, seat, command.step, loose=loose)
    if (
        isinstance(action, a.Roll)
        and context.now < match.real(match.clocks.earliest_roll())
        and not match.refusal(action)
    ):
        raise NotYet
    if isinstance(action, a.Offer) and side_offers.must_wait(match, action, context.now):
        side_offers.post(match, action)
    else:
        match.play_for_person(action, context.now)
    note_acted(match, seat)


def pay_debt(context: RoomContext, seat: int, command: c.Settle) -> None:
    match = context.live()
    check_fresh(match, seat, command.step, loose=False)
    plan = debt_plan(match, seat)
    if plan is None:
        raise CommandError(phrase("room.no_debt"))
    for action in plan:
        match.play(action, context.now)
    note_acted(match, seat)


def debt_plan(match: Match, seat: int) -> list[a.Action] | None:
    bill = match.table.decision
    if isinstance(bill, Bill) and bill.seat == seat:
        return raise_plan(match.table, seat, bill.amount)
    return None


def check_fresh(match: Match, seat: int, step: int, *, loose: bool) -> None:
    state = match.state
    if state.paused:
        raise CommandError(phrase("room.paused"))
    if step > state.step:
        raise CommandError(phrase("room.future_step"))
    if step < state.seats[seat].acted:
        raise CommandError(phrase("room.already_moved"))
    if step < state.decision_step and not loose:
        raise CommandError(phrase("room.moved_on"))


def note_acted(match: Match, seat: int) -> None:
    match.state.seats[seat].acted = match.state.step
    match.state.seats[seat].attended_to()
    match.set_stand_in(seat, on=False)


def quote(context: RoomContext, seat: int, command: c.AskQuote) -> Done:
    match = context.live()
    if command.action.seat != seat:
        raise CommandError(phrase("room.not_your_seat"))
    quoted = match.game.quote(command.action)
    if refusal := match.refusal(command.action):
        quoted.refusal, quoted.phrase = english(refusal), refusal
    return Done(command.id, quote=quoted)


def may_hold(match: Match, seat: int) -> bool:
    if not match.state.rules.anytime or match.state.seats[seat].held_roll:
        return False
    decision = match.table.decision
    return not (isinstance(decision, Rolling) and decision.seat == seat)


def hold(context: RoomContext, seat: int, command: c.Hold) -> None:
    match = context.live()
    if not command.on:
        match.clocks.holds.pop(seat, None)
        return
    if not context.state.rules.anytime:
        raise CommandError(phrase("room.no_holds"))
    if not may_hold(match, seat):
        raise CommandError(phrase("room.hold_once"))
    context.state.seats[seat].held_roll = True
    match.clocks.holds[seat] = None
    match.clocks.begin_holds(match.time(context.now))
    context.journal.notice(phrase("notice.holding", name=context.state.name_at(seat)))


def give_up(context: RoomContext, seat: int, _command: c.GiveUp) -> None:
    if not context.state.seats[seat].resigning:
        context.state.seats[seat].resigning = True
        context.journal.notice(phrase("notice.resigning", name=context.state.name_at(seat)))
