"""Big screens: browsers that show the game to the whole sofa, and are no members of the room."""

from passgo.rooms.people import absence, host_succession
from passgo.rooms.people.names import hashed
from passgo.rooms.protocol import commands as c
from passgo.rooms.protocol.messages import ScreenView, TurnedAway
from passgo.rooms.room_context import RoomContext
from passgo.rooms.state import CommandError, RoomState
from passgo.text.phrase import phrase

MOST_SCREENS = 2
_MOST_WAITING = 4
#: A whole hall may watch a final.
_MOST_WITH_NO_HOST = 300


def number_of(state: RoomState, person: str) -> int:
    """Four digits that a waiting screen shows, so that the host lets in the right one."""
    return 1000 + int(hashed(state.code + person), 16) % 9000


def connect(context: RoomContext, link: int, person: str) -> TurnedAway | None:
    """The browser of the host or a player needs no leave. Any other waits for the host."""
    state, others = context.state, [each for each in _all(context) if each != person]
    if person in state.banned:
        return TurnedAway.of("removed", phrase("door.removed"))
    if state.placard:
        if not state.admits_screen(person):
            return TurnedAway.of("started", phrase("door.started_closed"))
        if len(context.presence.screens) >= _MOST_WITH_NO_HOST:
            return TurnedAway.of("full", phrase("door.full"))
    elif person not in state.screens and not _holds_players(context, person):
        number_taken = number_of(state, person) in [number_of(state, each) for each in others]
        if number_taken or len(others) - len(state.screens) >= _MOST_WAITING:
            return TurnedAway.of("full", phrase("door.screens_waiting"), cause="screens")
    context.presence.screens[link] = person
    return None


def set_screen(context: RoomContext, _host: int, command: c.SetScreen) -> None:
    state = context.state
    person = next((each for each in _all(context) if number_of(state, each) == command.number), "")
    if not person:
        raise CommandError(phrase("room.screen_gone"))
    if not command.on:
        _remove(context, person)
    elif person not in state.screens:
        if len(state.screens) >= MOST_SCREENS:
            raise CommandError(phrase("door.screens", count=MOST_SCREENS))
        state.screens.append(person)


def link_their_players(context: RoomContext) -> None:
    """A screen speaks for the host or players who are on its device, while there are any."""
    state, presence = context.state, context.presence
    for person in _all(context):
        if person in state.banned:
            _remove(context, person)
    for link, person in presence.screens.items():
        if not _holds_players(context, person):
            presence.unlink(link, context.now)
        elif link not in presence.links:
            presence.add(link, person, context.now)
            for member in state.members_of(person):
                host_succession.welcome_back(context, member)
    # The host's is let in for good, so that it stays when its players move to their phones.
    host = state.members.get(state.host)
    new = host and host.person in presence.screens.values() and host.person not in state.screens
    if host and new and len(state.screens) < MOST_SCREENS:
        state.screens.append(host.person)


def views(context: RoomContext) -> list[ScreenView]:
    state, connected = context.state, context.presence.screens.values()
    return [
        ScreenView(number_of(state, person), person in state.screens, person in connected)
        for person in _all(context)
    ]


def any_showing(context: RoomContext) -> bool:
    state, presence = context.state, context.presence
    # At an event's other tables, a screen is only someone's phone.
    if state.placard and not state.placard.final:
        return False
    screens = presence.screens.items()
    return any(state.admits_screen(person) or link in presence.links for link, person in screens)


def _holds_players(context: RoomContext, person: str) -> bool:
    state = context.state
    return any(
        member in (state.host, *state.absent_hosts) or absence.is_expected(context, member)
        for member in state.members_of(person)
    )


def _all(context: RoomContext) -> list[str]:
    """Those let in, and then those waiting."""
    presence = context.presence
    others = (person for link, person in presence.screens.items() if link not in presence.links)
    return list(dict.fromkeys([*context.state.screens, *others]))


def _remove(context: RoomContext, person: str) -> None:
    state = context.state
    farewell = TurnedAway.of("removed", phrase("door.screen_removed"), cause="screen_refused")
    state.screens = [each for each in state.screens if each != person]
    for link in [link for link, each in context.presence.screens.items() if each == person]:
        context.presence.drop(link, context.now)
        context.journal.farewells.append((link, farewell))
