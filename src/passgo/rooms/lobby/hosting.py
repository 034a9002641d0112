"""Running the room: its settings, and starting, pausing, abandoning and repeating its game."""

from typing import Any, cast

from msgspec.structs import asdict, replace

from passgo.engine.fairness import Fairness, seed_from
from passgo.engine.formats.invalid import Invalid, convert
from passgo.engine.game import Game
from passgo.engine.settings import FEWEST_PLAYERS, Settings, read_settings
from passgo.rooms.lobby import seating
from passgo.rooms.people import members, succession
from passgo.rooms.people.names import isolated, new_code
from passgo.rooms.protocol import commands as c
from passgo.rooms.protocol.messages import TurnedAway
from passgo.rooms.room_context import RoomContext
from passgo.rooms.setting_names import SETTING_NAMES
from passgo.rooms.state import (
    MOST_SPECTATORS,
    BotSpec,
    CommandError,
    Progress,
    RoomSettings,
    RoomState,
    Seat,
)

_LIVE_SETTINGS = {"turn_timer", "auction_timer", "speed", "stand_in"}
#: Enough for nearly any game, and an end to the rare one that has none.
_HURRIED_ACTIONS = 4000


def configure(context: RoomContext, member: int, command: c.Configure) -> None:
    context.require_host(member)
    state = context.state
    if state.phase != "lobby":
        _configure_live(context, command)
        return
    context.require_lobby()
    rules, settings = _changed_rules(state.rules, command.rules), _changed(state, command.room)
    if settings.seats > rules.most_players:
        if "seats" in command.room:
            raise CommandError(f"The {rules.preset} preset seats at most {rules.most_players}.")
        settings = replace(settings, seats=rules.most_players)
    if settings.seats != len(state.seats):
        seating.resize(state, settings.seats)
    state.rules, state.settings = rules, settings


def _configure_live(context: RoomContext, command: c.Configure) -> None:
    match, state = context.live(), context.state
    if command.rules or not _LIVE_SETTINGS.issuperset(command.room):
        raise CommandError("Only the timers, the speed and Stand-in can change during a game.")
    old, new = state.settings, _changed(state, command.room)
    state.settings = new
    if (old.turn_timer, old.auction_timer) != (new.turn_timer, new.auction_timer):
        match.clocks.restart(match.time(context.now))
        turn, bid = (f"{t} s" if t else "off" for t in (new.turn_timer, new.auction_timer))
        context.journal.notice(f"The host changed the timers: turn {turn}, auction {bid}.")
    for seat in match.table.seats_in():
        match.heed_timeouts(seat)


def _changed_rules(rules: Settings, changes: dict[str, Any]) -> Settings:
    try:
        return read_settings(changes if "preset" in changes else asdict(rules) | changes)
    except Invalid as error:
        raise _declined(error) from None


def _changed(state: RoomState, changes: dict[str, Any]) -> RoomSettings:
    try:
        return convert(asdict(state.settings) | changes, RoomSettings, "settings")
    except Invalid as error:
        raise _declined(error) from None


def _declined(error: Invalid) -> CommandError:
    setting = SETTING_NAMES.get(error.place.removeprefix("settings."), "Settings")
    return CommandError(f"{setting}: {error.cause}.")


def contribute(context: RoomContext, member: int, command: c.Contribute) -> None:
    if not context.state.starting:
        context.require_lobby()
    context.state.members[member].text = command.text
    if context.state.starting and member == context.state.host:
        begin(context, fill_with_bots=True)


def start(context: RoomContext, member: int, command: c.Start) -> None:
    context.require_lobby()
    context.require_host(member)
    state = context.state
    if state.drafting is not None:
        raise CommandError("Finish the draft first, or call it off.")
    standing = sum(m in context.presence for m in state.standing())
    if standing and not state.settings.spectators:
        raise CommandError("Spectators are off, so everyone in the room needs a seat.")
    if standing > MOST_SPECTATORS:
        raise CommandError(f"At most {MOST_SPECTATORS} people can be left standing.")
    if not command.fill_with_bots and sum(not s.empty for s in state.seats) < FEWEST_PLAYERS:
        raise CommandError("A game needs two players.")
    begin(context, fill_with_bots=command.fill_with_bots)


def begin(context: RoomContext, *, fill_with_bots: bool) -> None:
    state = context.state
    if not fill_with_bots:
        state.seats = [seat for seat in state.seats if not seat.empty]
    for seat in state.seats:
        if seat.empty:
            seating.put_bot(state, seat, BotSpec())
    state.settings = replace(state.settings, seats=len(state.seats))
    texts = tuple("" if s.member is None else state.members[s.member].text for s in state.seats)
    state.fairness = replace(cast("Fairness", state.fairness), texts=texts)
    seed = seed_from(state.fairness.secret, texts)
    game = Game(len(state.seats), state.rules, seed=seed, position=state.position)
    state.phase, state.drafting, state.starting, state.position = "live", None, False, None
    state.starter, state.before_draft = state.host, []
    for member in state.members.values():
        member.text, member.lost_seat = "", False
    if not state.settings.spectators:
        for watcher in state.standing():
            if watcher != state.host:
                members.drop(context, watcher, TurnedAway("started", "It allows no spectators."))
    succession.settle(context)
    match = context.take_game(game)
    match.show(game.opening, 0, context.now)
    match.clocks.restart(match.time(context.now))


def pause(context: RoomContext, member: int, command: c.Pause) -> None:
    state = context.state
    if command.on or not may_resume(context, member):
        context.require_host(member)
    context.live()
    if command.on != state.paused:
        state.paused = command.on
        who = "The host" if member == state.host else isolated(state.members[member].name)
        context.journal.notice(f"{who} {'paused' if command.on else 'resumed'} the game.")


def may_resume(context: RoomContext, member: int) -> bool:
    """A host who pauses and goes away must not freeze the table."""
    state = context.state
    seated = state.seat_of(member) is not None
    return member == state.host or (seated and state.host not in context.presence)


def hurry(context: RoomContext, member: int, _command: c.Hurry) -> None:
    context.require_host(member)
    match = context.live()
    if any(context.state.seats[seat].bot is None for seat in match.table.seats_in()):
        raise CommandError("People are still playing.")
    context.state.progress.hurry = _HURRIED_ACTIONS


def abandon(context: RoomContext, member: int, _command: c.Abandon) -> None:
    context.require_host(member)
    context.live()
    context.state.phase, context.state.paused, context.state.progress = "over", False, Progress()
    context.journal.notice("The host abandoned the game.")


def rematch(context: RoomContext, member: int, command: c.Rematch) -> None:
    state = context.state
    if state.phase != "over":
        raise CommandError("The game is not over.")
    if member != state.host and state.seat_of(member) is None:
        raise CommandError("Only a player or the host can ask for a rematch.")
    if state.rematch not in (None, command.gone):
        return
    seats = [Seat(s.token, s.member, s.bot, s.bot_name if s.bot else "") for s in state.seats]
    host = state.host if state.host in context.presence else member
    coming = {host, *(seat.member for seat in seats), *context.presence.links.values()}
    state.rematch = new_code(context.supplies.entropy)
    context.journal.rematch = RoomState(
        state.rematch,
        state.settings,
        state.rules,
        seats,
        members={
            key: replace(known, move_key=None, recent=())
            for key, known in state.members.items()
            if key in coming and not known.knocking
        },
        next_member=state.next_member,
        host=host,
        banned=list(state.banned),
        fairness=Fairness.promise(context.supplies.secret()),
    )
