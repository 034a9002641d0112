"""Changing a room's settings, in the lobby or during the game."""

from typing import Any

from msgspec.structs import asdict, replace

from passgo.engine.formats.invalid import Invalid, convert
from passgo.engine.settings import Settings, read_settings
from passgo.rooms.lobby import seating
from passgo.rooms.protocol import commands as c
from passgo.rooms.room_context import RoomContext
from passgo.rooms.state import (
    CommandError,
    RoomSettings,
    RoomState,
)
from passgo.text.boards import BadBoard, Board, read_board
from passgo.text.phrase import Phrase, phrase

_LIVE_SETTINGS = {"turn_timer", "auction_timer", "speed", "stand_in"}
_RULES_OVER_DAYS = {"rent": "automatic", "bidding": "turns"}


def configure(context: RoomContext, _host: int, command: c.Configure) -> None:
    state = context.state
    if state.phase != "lobby":
        _configure_live(context, command)
        return
    context.require_lobby()
    changes = dict(command.room)
    board = checked_board(changes.pop("board")) if "board" in changes else state.board
    rules, settings = changed_rules(state.rules, command.rules), _changed(state, changes)
    clash = any(command.rules.get(key, value) != value for key, value in _RULES_OVER_DAYS.items())
    if clash and settings.pace == "days":
        raise CommandError(phrase("room.days_rules"))
    rules = rules_for_pace(rules, settings)
    if settings.seats > rules.most_players:
        if "seats" in command.room:
            raise CommandError(phrase("room.preset_seats", count=rules.most_players))
        settings = replace(settings, seats=rules.most_players)
    if settings.seats != len(state.seats):
        seating.resize(state, settings.seats)
    state.rules, state.settings, state.board = rules, settings, board


def rules_for_pace(rules: Settings, settings: RoomSettings) -> Settings:
    return replace(rules, **_RULES_OVER_DAYS) if settings.pace == "days" else rules


def checked_board(given: object) -> Board:
    try:
        return read_board(given)
    except BadBoard as error:
        raise _bad_setting("board", error.phrase) from None


def _configure_live(context: RoomContext, command: c.Configure) -> None:
    match, state = context.live(), context.state
    if command.rules or not _LIVE_SETTINGS.issuperset(command.room):
        raise CommandError(phrase("room.live_settings"))
    old, new = state.settings, _changed(state, command.room)
    state.settings = new
    if old.time_control != new.time_control:
        match.clocks.restart(match.time(context.now))
        timers = phrase("notice.timers", turn=new.turn_timer, auction=new.auction_timer)
        context.journal.notice(timers)
    for seat in match.table.seats_in():
        match.heed_timeouts(seat)


def changed_rules(rules: Settings, changes: dict[str, Any]) -> Settings:
    try:
        return read_settings(changes if "preset" in changes else asdict(rules) | changes)
    except Invalid as error:
        raise _bad_setting(error.place.removeprefix("settings."), error.phrase) from None


def _changed(state: RoomState, changes: dict[str, Any]) -> RoomSettings:
    try:
        return convert(asdict(state.settings) | changes, RoomSettings, "settings")
    except Invalid as error:
        raise _bad_setting(error.place.removeprefix("settings."), error.phrase) from None


def _bad_setting(key: str, cause: Phrase) -> CommandError:
    known = key in ("board", *Settings.__struct_fields__, *RoomSettings.__struct_fields__)
    setting = phrase(f"setting.{key}" if known else "setting.any")
    return CommandError(phrase("room.bad_setting", setting=setting, cause=cause))
