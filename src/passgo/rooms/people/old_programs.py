"""Programs that know only release 0.1's rules, and so cannot sit at every table."""

import msgspec

from passgo.engine.settings import Settings
from passgo.engine.table import PAR
from passgo.rooms.people import members
from passgo.rooms.protocol.commands import Hello
from passgo.rooms.protocol.messages import TurnedAway
from passgo.rooms.room_context import RoomContext
from passgo.rooms.state import RoomState
from passgo.text.phrase import phrase

_OLD_PRESETS = ("standard", "rulebook")
#: Settings write their newer keys only when those are in use.
_OLD_KEYS = msgspec.to_builtins(Settings()).keys()


def any_seated(state: RoomState) -> bool:
    """Whether one is still in the game. It would not notice if rents rose."""
    # A plain loop, since each update asks this.
    for seat in state.seats:
        if seat.member and not seat.exit and state.members[seat.member].is_old_program:
            return True
    return False


def check_hello(context: RoomContext, hello: Hello) -> TurnedAway | None:
    return _farewell() if hello.program and not hello.house_rules and _too_new(context) else None


def turn_away(context: RoomContext) -> None:
    """Call when the lobby's rules have changed."""
    if not _too_new(context):
        return
    for member, known in list(context.state.members.items()):
        if known.is_old_program:
            context.journal.notice(phrase("notice.old_program", name=known.name))
            members.drop(context, member, _farewell())


def _too_new(context: RoomContext) -> bool:
    rules, match = context.state.rules, context.match
    inflated = match is not None and match.table.rent_percent > PAR
    return (
        inflated
        or rules.preset not in _OLD_PRESETS
        or msgspec.to_builtins(rules).keys() != _OLD_KEYS
    )


def _farewell() -> TurnedAway:
    return TurnedAway.of("protocol", phrase("door.old_program"))
