"""The people in a room: their names and chat, and how they leave."""

from passgo.rooms.people import host_succession
from passgo.rooms.people.names import (
    distinct_name,
    read_chat,
    read_name,
    require_free,
)
from passgo.rooms.protocol import commands as c
from passgo.rooms.protocol.messages import ChatLine, TurnedAway
from passgo.rooms.room_context import RoomContext
from passgo.rooms.state import CommandError, FormerName
from passgo.text.phrase import Phrase, phrase

_FORMER_NAMES = 32


def say(context: RoomContext, member: int, command: c.Say) -> None:
    state = context.state
    if state.placard:
        # With no host, nobody could remove a spectator who gives advice.
        if not state.has_stake(member):
            raise CommandError(phrase("room.players_chat"))
        # A table that has finished no longer hears from its organiser.
        if not state.placard.chat or state.phase != "live":
            raise CommandError(phrase("chat.closed"))
    name = state.members[member].name
    context.journal.chat = ChatLine(member, name, read_chat(command.text))


def rename(context: RoomContext, member: int, command: c.Rename) -> None:
    state, name = context.state, read_name(command.name)
    if state.placard and state.has_stake(member):
        raise CommandError(phrase("room.event_name"))
    known, taken = state.members[member], state.names(but=member)
    if known.program:
        # A program cannot be asked for another name, so a taken one gets a number.
        name = distinct_name(name, taken)
    else:
        require_free(name, taken)
    old, known.name = known.name, name
    if context.match and name != old and (seat := state.seat_of(member)) is not None:
        note_new_name(context, seat, old, phrase("notice.renamed", old=old, name=name))


def note_new_name(context: RoomContext, seat: int, old: str, notice: Phrase) -> None:
    """Tell the table, in a way that lets the earlier log keep the old name."""
    state, former = context.state, FormerName(context.state.step, seat, old)
    if not any((each.step, each.seat) == (state.step, seat) for each in state.former_names):
        state.former_names = [*state.former_names[1 - _FORMER_NAMES :], former]
    context.journal.notice(notice, former)


def leave(context: RoomContext, member: int, _command: c.Leave) -> None:
    send_off(context, member, TurnedAway.of("left", phrase("door.left")))


def send_off(context: RoomContext, member: int, farewell: TurnedAway) -> None:
    """The whole device leaves. In a game, its seats stay its own."""
    state = context.state
    context.send_away(state.members[member].person, farewell)
    hosts, heir = state.hosts(member), host_succession.heir(context)
    # A host who only watches may be the one person who can ever host this game.
    if state.phase == "lobby" or not (state.has_stake(member) or (hosts and heir is None)):
        drop_device(context, member, farewell)
    elif hosts and heir is not None:
        host_succession.make_host(context, heir)


def remove(context: RoomContext, member: int, command: c.Remove) -> None:
    """A player who was added to a device just goes. Removing its first member bars the device."""
    state, farewell = context.state, TurnedAway.of("removed", phrase("door.removed"))
    own = command.member in state.device_of(member)
    if not own:
        context.require_host(member, "moderate")
    context.require_member(command.member)
    device = state.device_of(command.member)
    if device == [member]:
        raise CommandError(phrase("room.remove_self"))
    if state.phase != "lobby" and state.has_stake(command.member):
        raise CommandError(phrase("room.remove_player"))
    if own or command.member != device[0]:
        drop(context, command.member, farewell)
    else:
        state.banned.append(state.members[command.member].person)
        drop_device(context, command.member, farewell)


def turn_away_knockers(context: RoomContext) -> None:
    """Turn away those who were still knocking when the game ended."""
    if context.state.phase != "over":
        return
    for member in [key for key, known in context.state.members.items() if known.knocking]:
        drop(context, member, TurnedAway.of("started", phrase("refusal.game_over"), may_watch=True))


def turn_away_watchers(context: RoomContext) -> None:
    """With spectators off, nobody stays in a game who could not come back to it."""
    state = context.state
    if state.phase == "live" and not state.settings.spectators:
        for watcher in state.watchers():
            if not state.has_place(watcher):
                farewell = TurnedAway.of("started", phrase("door.started_closed"))
                drop_device(context, watcher, farewell)


def drop_device(context: RoomContext, member: int, farewell: TurnedAway) -> None:
    for each in context.state.device_of(member):
        drop(context, each, farewell)


def drop(context: RoomContext, member: int, farewell: TurnedAway) -> None:
    """Take a member out of the room altogether. A device is sent away with its last one."""
    state = context.state
    person = state.members.pop(member).person
    if others := state.members_of(person):
        if state.host == member and state.phase == "lobby":
            state.host = others[0]
    else:
        context.send_away(person, farewell)
        context.presence.forget(person)
    for seat in state.seats:
        if seat.member == member:
            seat.member = None
        if seat.first_member == member:
            seat.first_member = None
    host_succession.ensure_host(context)
