"""The room: given a message and the time, it says what to save, what to send and when to wake."""

import math
from collections.abc import Callable
from typing import NamedTuple, cast

from msgspec import UNSET

from passgo.rooms import game_results, recovery, snapshot, views
from passgo.rooms.broadcast import Audience
from passgo.rooms.commands import HANDLERS
from passgo.rooms.journal import Outcome, Save
from passgo.rooms.people import absence, admission, host_succession, members, tv_screens
from passgo.rooms.people.presence import Presence
from passgo.rooms.play import automatic_moves, exercises, finish_vote, player_commands
from passgo.rooms.protocol import commands as c
from passgo.rooms.protocol.messages import (
    CommandRefused,
    Done,
    Listing,
    Said,
    TurnedAway,
)
from passgo.rooms.room_context import RoomContext, RoomResources
from passgo.rooms.state import CommandError, Rating
from passgo.text.phrase import phrase

SLEEP_SECONDS = 600.0
_REMEMBERED_COMMANDS = 8
#: Enough for a whole table to pass at one deadline, and few enough to leave other rooms their turn.
_MOVES_A_TICK = 16
#: This many rushed bids count as one move toward `_MOVES_A_TICK`.
_RUSHED_BIDS_A_MOVE = 8


class _HeldRoll(NamedTuple):
    link: int
    command: c.Command


class _Steady(NamedTuple):
    """What plain moves leave as it is. Anything else that happens in the room discards it."""

    listing: Listing
    next_lapse: float


class Room:
    """Each call returns an `Outcome`. If its save fails, the server calls `roll_back`."""

    def __init__(self, context: RoomContext, version: int, saved: bytes) -> None:
        self.context = context
        self.version = version
        self._saved = saved
        self._persons: list[str] | None = None
        self._setup: bytes | None = None
        self._audience = Audience()
        self._known = game_results.results_known(context)
        self._held_roll: _HeldRoll | None = None
        #: Since when nobody's absence has been counted.
        self._uncounted_since: float | None = None
        self._steady: _Steady | None = None

    @classmethod
    def load(cls, saved: bytes, version: int, resources: RoomResources, now: float) -> "Room":
        """A room from its snapshot. Its open decision gets its full time."""
        state, game = snapshot.read(saved)
        context = RoomContext(state, Presence(state, now), resources, now)
        if game:
            context.take_game(game)
        room = cls(context, version, saved)
        room._note_presence()
        return room

    def roll_back(self, saved: bytes, version: int, now: float) -> "Room":
        """This room as it was last saved, with the links of those who were members then."""
        room = Room.load(saved, version, self.context.resources, now)
        for link, person in self.context.presence.links.items():
            if room.context.state.member_of(person) is not None:
                room.context.presence.add(link, person, now)
        room.context.presence.screens = self.context.presence.screens
        tv_screens.link_their_players(room.context)
        if room.context.state.phase == "over":
            room.context.presence.onlookers = self.context.presence.onlookers
        room._note_presence()
        return room

    @property
    def links(self) -> list[int]:
        presence = self.context.presence
        return [*presence.links | presence.screens, *presence.onlookers]

    def may_read(self, link: int) -> bool:
        """Whether a link may have the game's log."""
        presence = self.context.presence
        on_screen = presence.screens.get(link) in self.context.state.screens
        return on_screen or link in presence.onlookers or self._speaker(link) is not None

    def may_read_chat(self, link: int) -> bool:
        return link not in self.context.presence.screens and self._speaker(link) is not None

    def _speaker(self, link: int) -> int | None:
        """The first member of a link's device, if it has been let in."""
        state = self.context.state
        member = state.member_of(self.context.presence.links.get(link, ""))
        return None if member is None or state.members[member].knocking else member

    @property
    def worth_keeping(self) -> bool:
        """Whether it stays in the store when it is unloaded. Only a public lobby does not."""
        state = self.context.state
        return state.phase != "lobby" or not state.settings.public

    @property
    def deadline(self) -> float:
        """When `tick` next has something to do."""
        context, match = self.context, self.context.match
        deadline = self._steady.next_lapse if self._steady else absence.next_due(context)
        if match and (due := automatic_moves.next_due(match)):
            deadline = min(deadline, match.real(due.time))
        return min(deadline, self._held_until())

    @property
    def unload_at(self) -> float:
        """When the room should leave memory. One with no members has nobody to wait for."""
        since = self.context.presence.empty_since
        if since is None:
            return math.inf
        deserted = self.context.state.phase == "lobby" and not self.context.state.members
        return since if deserted else since + SLEEP_SECONDS

    def connect(
        self,
        link: int,
        person: str,
        name: str,
        hello: c.Hello,
        now: float,
        rating: Rating | None = None,
    ) -> Outcome:
        context = self._at(now)
        if context.state.phase == "over":
            members.turn_away_knockers(context)
        if hello.screen:
            refusal = tv_screens.connect(context, link, person)
            return Outcome(sends=[(link, refusal)]) if refusal else self.conclude()
        if admission.only_looks_on(context, person, hello):
            context.presence.onlookers.add(link)
            return self.conclude(quiet=True)
        moving = admission.brings_a_seat(context.state, person, hello)
        member = admission.admit(context, person, name, hello)
        if isinstance(member, TurnedAway):
            # A spectator's link moves them even if there is no place left to watch from.
            outcome = self.conclude() if moving else Outcome()
            outcome.sends.append((link, member))
            return outcome
        if context.state.phase == "lobby" or not context.state.members[member].rating:
            context.state.members[member].rating = rating
        if hello.program:
            known = context.state.members[member]
            known.program, known.house_rules = True, hello.house_rules
        context.presence.add(link, person, now)
        for each in context.state.members_of(person):
            host_succession.welcome_back(context, each)
        recovery.hear_of_loss(context, member, hello.seen or 0)
        return self.conclude()

    def disconnect(self, link: int, now: float) -> Outcome:
        presence = self._at(now).presence
        unseen = link in presence.onlookers
        presence.drop(link, now)
        self._audience.forget(link)
        return self.conclude(quiet=unseen)

    def receive(
        self, link: int, command: c.Command, now: float, unrated: str | None = None
    ) -> Outcome:
        """`unrated` is someone for whom no rated game against bots may begin."""
        steady, context = self._steady, self._at(now)
        in_lobby, carried_out = context.match is None, self._carry_out(link, command)
        if unrated and in_lobby and game_results.rated_alone(context) == unrated:
            game_results.leave_unrated_beside_another(context)
        if carried_out and isinstance(command, c.Act):
            return self._conclude_moves(steady)
        if carried_out and isinstance(command, c.AskHint) and not context.state.no_gain:
            # Saved before the hint is sent, so that no crash can forget it.
            context.state.forfeit_gain("hint")
            return self.conclude()
        if not carried_out or isinstance(command, (c.AskQuote, c.AskHint, c.AskPlan)):
            replies, context.journal.replies = context.journal.replies, []
            return Outcome(sends=replies)
        return self.conclude(
            quiet=isinstance(command, (c.Say, c.AskMoveKey, c.AskSeatKey, c.AskTerms))
        )

    def tick(
        self, now: float, *, think: bool = True, time_is_up: Callable[[], bool] = bool
    ) -> Outcome:
        """Without `think`, bots play their timeout action, which gets past a bot that raises.

        `time_is_up` is asked after each move. Any that are left stay due.
        """
        steady, context = self._steady, self._at(now)
        if context.match:
            context.match.bots_think = think
        if absence.apply_lapses(context):
            steady = None
        moves = 0.0
        while moves < _MOVES_A_TICK:
            due = automatic_moves.next_due(context.match) if context.match else None
            self._retry_held_roll()
            if not context.match or not due or context.journal.replies:
                break
            if context.match.real(due.time) > now:
                break
            moves += 1 / _RUSHED_BIDS_A_MOVE if context.match.rushed else 1
            automatic_moves.play(context.match, due, now)
            if exercises.settle(context) or time_is_up():
                break
        return self._conclude_moves(steady)

    def change(self, work: Callable[[RoomContext], None], now: float) -> Outcome:
        work(self._at(now))
        return self.conclude()

    def _at(self, now: float) -> RoomContext:
        self.context.now, self._steady = now, None
        return self.context

    def _carry_out(self, link: int, command: c.Command) -> bool:
        """Answer a command, unless it is a roll that must wait. True if it was carried out."""
        context, replies = self.context, self.context.journal.replies
        first = self._speaker(link)
        if first is None:
            replies.append((link, CommandRefused.of(command.id, phrase("room.not_in_room"))))
            return False
        member = first if command.by is UNSET else command.by
        if member not in context.state.device_of(first):
            replies.append((link, CommandRefused.of(command.id, phrase("room.other_device"))))
            return False
        sender = context.state.members[member]
        if command.id in sender.recent:
            replies.append((link, Done(command.id)))
            return False
        try:
            done = HANDLERS[type(command)](context, member, command)
        except CommandError as error:
            replies.append((link, CommandRefused.of(command.id, error.phrase)))
            return False
        except player_commands.NotYet:
            if (waiting := self._held_roll) and waiting.command.id != command.id:
                replies.append(
                    (
                        waiting.link,
                        CommandRefused.of(waiting.command.id, phrase("room.rolled_again")),
                    )
                )
            self._held_roll = _HeldRoll(link, command)
            return False
        if done is None:
            sender.recent = (*sender.recent[1 - _REMEMBERED_COMMANDS :], command.id)
        replies.append((link, done or Done(command.id)))
        return True

    def _held_until(self) -> float:
        """When a waiting roll gets its answer: at once, if play has stopped."""
        state, match = self.context.state, self.context.match
        if not (match and self._held_roll):
            return math.inf
        stopped = not match.running or state.phase != "live"
        return -math.inf if stopped else match.real(match.clocks.earliest_roll())

    def _retry_held_roll(self) -> None:
        if (held := self._held_roll) and self._held_until() <= self.context.now:
            self._held_roll = None
            self._carry_out(held.link, held.command)

    def _note_presence(self) -> None:
        """The game stands still without players, and nobody is away from an empty room."""
        context, match = self.context, self.context.match
        if self._uncounted_since is not None:
            context.presence.discount(self._uncounted_since, context.now)
        self._uncounted_since = None if absence.counts(context) else context.now
        if match:
            in_play = context.in_play
            match.set_running(context.now, on=in_play and not context.state.paused)
            match.clocks.was_empty |= not in_play
            time, known = match.time(context.now), match.clocks.away
            match.clocks.away = {
                seat: known.get(seat, time) for seat in absence.away_seats(context)
            }

    def conclude(self, *, quiet: bool = False) -> Outcome:
        """Gather what has changed. With `quiet`, the table needs no update."""
        state, journal = self.context.state, self.context.journal
        if state.phase == "over":
            members.turn_away_knockers(self.context)
        members.turn_away_watchers(self.context)
        tv_screens.link_their_players(self.context)
        finish_vote.close_if_decided(self.context)
        exercises.settle(self.context)
        self._note_presence()
        state.listed = state.settings.public and self._worth_listing()
        listing = views.listing(self.context)
        outcome = Outcome(self._save(listing), rematch=journal.rematch)
        self._steady = None
        if save := outcome.save:
            save.persons, save.setup = self._changed_persons(), self._changed_setup()
            known, self._known = self._known, game_results.results_known(self.context)
            save.decided = self._known > known
        if not quiet:
            outcome.sends += self._audience.updates(self.context, self.version)
            if not (state.progress.exercise or state.progress.finish_votes):
                self._steady = _Steady(listing, absence.next_due(self.context))
        outcome.sends += self._audience.welcome_onlookers(self.context, self.version)
        if journal.chat:
            readers = filter(self.may_read_chat, self.links)
            outcome.sends += [(link, Said(journal.chat)) for link in readers]
        outcome.sends += journal.replies + journal.farewells
        journal.clear()
        return outcome

    def _conclude_moves(self, steady: _Steady | None) -> Outcome:
        """As `conclude`, at half the cost if the room was steady and has only played."""
        context, journal = self.context, self.context.journal
        if not (steady and self._setup and journal.only_played):
            return self.conclude()
        table, step = context.live().table, context.state.step
        save = self._save(views.listing_after_moves(steady.listing, table, step))
        sends = self._audience.updates_after_moves(context, self.version) + journal.replies
        journal.clear()
        self._steady = steady
        return Outcome(save, sends)

    def first_save(self) -> Save:
        """All of a room that is new, or is being stored afresh."""
        self._saved = b""
        return cast("Save", self.conclude().save)

    def resync(self) -> Outcome:
        """The true position for everyone, after `roll_back`."""
        return Outcome(sends=self._audience.updates(self.context, self.version))

    def _worth_listing(self) -> bool:
        state, presence = self.context.state, self.context.presence
        if state.phase == "lobby":
            # A new lobby's host is on the way, and a second Quick play should find it.
            return state.host in presence or self.version == 0
        return state.phase == "live" and self.context.in_play

    def _save(self, listing: Listing) -> Save | None:
        context, state, journal = self.context, self.context.state, self.context.journal
        if context.match and state.phase == "live":
            context.match.clocks.note_progress()
        saved = snapshot.write(state, context.match.game if context.match else None)
        if saved == self._saved and not (journal.beats or journal.chat):
            return None
        self._saved = saved
        self.version += 1
        return Save(
            version=self.version,
            snapshot=saved,
            listing=listing,
            listed=state.listed,
            persons=None,
            actions=journal.actions,
            beats=journal.beats,
            chat=journal.chat,
        )

    def _changed_persons(self) -> list[str] | None:
        persons = self.context.state.persons()
        changed, self._persons = persons != self._persons, persons
        return persons if changed else None

    def _changed_setup(self) -> bytes | None:
        context = self.context
        if self._setup and context.journal.only_played:
            return None
        setup = recovery.write_setup(context.state, context.match.game if context.match else None)
        changed, self._setup = setup != self._setup, setup
        return setup if changed else None
