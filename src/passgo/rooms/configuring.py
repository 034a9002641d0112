"""Changing a room's settings, in the lobby or during the game."""

from typing import Any

from msgspec.structs import asdict, replace

from passgo.engine.formats.invalid import Invalid, convert
from passgo.engine.settings import Settings, read_settings
from passgo.rooms.lobby import seating
from passgo.rooms.protocol import commands as c
from passgo.rooms.room_context import RoomContext
from passgo.rooms.setting_names import SETTING_NAMES
from passgo.rooms.state import (
    CommandError,
    RoomSettings,
    RoomState,
)

_LIVE_SETTINGS = {"turn_timer", "auction_timer", "speed", "stand_in"}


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
