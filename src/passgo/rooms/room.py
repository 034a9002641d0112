"""The room: given a message and the time, it says what to save, what to send and when to wake."""

import math
from collections.abc import Callable
from typing import cast

from passgo.engine.game import Game
from passgo.rooms import game_results, hostless, notices, recovery, snapshot, views
from passgo.rooms.broadcast import Audience
from passgo.rooms.clocks import calling_time
from passgo.rooms.commands import COMMANDS
from passgo.rooms.days import looks, pace_vote, side_offers, time_to_answer
from passgo.rooms.days import views as days_views
from passgo.rooms.dispatch import Dispatcher
from passgo.rooms.effects import Finished, Think
from passgo.rooms.journal import Outcome, Save
from passgo.rooms.people import absence, admission, host_succession, latecomers, members, tv_screens
from passgo.rooms.people.presence import Presence
from passgo.rooms.play import automatic_moves, finish_vote
from passgo.rooms.play.due_move import Due
from passgo.rooms.protocol import commands as c
from passgo.rooms.protocol.days import Need
from passgo.rooms.protocol.messages import Listing, Said, TurnedAway
from passgo.rooms.room_context import RoomContext, RoomResources
from passgo.rooms.state import Rating, RoomState
from passgo.rooms.worker_questions import Answer, BotMoves
from passgo.text.phrase import Phrase

SLEEP_SECONDS = 600.0
#: A game over days sleeps after this long, unless something falls due as soon.
_DOZE_SECONDS = 60.0
#: Enough for a whole table to pass at one deadline, and few enough to leave other rooms their turn.
_MOVES_A_TICK = 12
#: This many rushed bids count as one move toward `_MOVES_A_TICK`.
_RUSHED_BIDS_A_MOVE = 4

#: What must hold after any step. Each puts it right, in this order.
_INVARIANTS: tuple[Callable[[RoomContext], None], ...] = (
    members.turn_away_knockers,
    latecomers.end_pointless_requests,
    members.turn_away_watchers,
    tv_screens.link_their_players,
    finish_vote.close_if_decided,
    hostless.welcome,
    absence.note_presence,
    calling_time.note_time_left,
    looks.count_events,
    pace_vote.close_if_decided,
    time_to_answer.time_last_round,
    time_to_answer.end_desertion,
    looks.note_looks,
    side_offers.drop_stale,
    time_to_answer.end_waits,
    notices.note_read,
)


class Room:
    """Each step returns an `Outcome`. If its save fails, the server calls `roll_back`.

    `context` is for this package and the tests. The server uses the rest, and only reads `state`
    and `game`.
    """

    def __init__(self, context: RoomContext, version: int, saved: bytes) -> None:
        self.context = context
        self.version = context.journal.version = version
        self._saved = saved
        self._persons: list[str] | None = None
        self._setup: bytes | None = None
        self._audience = Audience()
        self._dispatcher = Dispatcher(context)
        self._results_known = game_results.results_known(context)
        self._phase = context.state.phase
        #: A room has one question with a worker at a time.
        self._asked: Think | None = None

    @classmethod
    def load(cls, saved: bytes, version: int, resources: RoomResources, now: float) -> "Room":
        """A room from its snapshot. Its open decision gets its full time."""
        state, game = snapshot.read(saved)
        context = RoomContext(state, Presence(state, now), resources, now)
        if game:
            context.take_game(game)
        absence.note_presence(context)
        return cls(context, version, saved)

    def roll_back(self, saved: bytes, version: int, now: float) -> "Room":
        """This room as it was last saved, with the links of those who were members then."""
        room = Room.load(saved, version, self.context.resources, now)
        old, new = self.context.presence, room.context.presence
        for link, person in old.links.items():
            if room.state.member_of(person) is not None:
                new.add(link, person, now)
        new.screens = old.screens
        tv_screens.link_their_players(room.context)
        if room.state.phase == "over":
            new.onlookers = old.onlookers
        absence.note_presence(room.context)
        return room

    @property
    def state(self) -> RoomState:
        return self.context.state

    @property
    def game(self) -> Game | None:
        return self.context.match.game if self.context.match else None

    @property
    def listing(self) -> Listing:
        return views.listing(self.context)

    @property
    def rated_alone(self) -> str | None:
        """The one person left in it, if it is a rated game against bots."""
        return game_results.rated_alone(self.context)

    @property
    def links(self) -> list[int]:
        presence = self.context.presence
        return [*presence.links | presence.screens, *presence.onlookers]

    @property
    def people(self) -> set[str]:
        """The `person` of each member and each big screen."""
        return self.context.people

    @property
    def unanswered(self) -> set[tuple[int, str]]:
        """The link and id of each command that is being held."""
        return self._dispatcher.unanswered

    def may_read(self, link: int) -> bool:
        """Whether a link may have the game's log."""
        presence = self.context.presence
        on_screen = link in presence.screens and self.state.admits_screen(presence.screens[link])
        return on_screen or link in presence.onlookers or self.context.speaker(link) is not None

    def may_read_chat(self, link: int) -> bool:
        return link not in self.context.presence.screens and self.context.speaker(link) is not None

    @property
    def worth_keeping(self) -> bool:
        """Whether it stays in the store when it is unloaded. Only a public lobby does not."""
        return self.state.phase != "lobby" or not self.state.settings.public

    @property
    def deadline(self) -> float:
        """When `tick` next has something to do."""
        context = self.context
        deadline = min(
            absence.next_due(context), calling_time.next_due(context), self._dispatcher.roll_due
        )
        match, due = self.context.match, self._next_move()
        if match and due and not automatic_moves.lacks_thought(match, due):
            return min(deadline, match.real(due.time))
        return deadline

    @property
    def unload_at(self) -> float:
        """When the room should leave memory. One with no members has nobody to wait for."""
        since, state = self.context.presence.empty_since, self.state
        if since is None or (state.round_clock and state.phase == "live" and not state.paused):
            return math.inf
        if state.over_days:
            wake_in = self.wake_in
            busy = wake_in is not None and wake_in < _DOZE_SECONDS
            return math.inf if busy else since + _DOZE_SECONDS
        deserted = self.state.phase == "lobby" and not self.state.members
        return since if deserted else since + SLEEP_SECONDS

    @property
    def wake_in(self) -> float | None:
        """In how many seconds it must be loaded, if no node is running it by then."""
        context = self.context
        if not self.worth_keeping:
            # If its server stops first, some node must load it to find that nobody is there.
            return SLEEP_SECONDS
        if not (context.match and self.state.over_days):
            return None
        due = self._next_move()
        return max(0.0, context.match.real(due.time) - context.now) if due else None

    def needs(self, person: str) -> Need | None:
        match, over_days = self.context.match, self.state.settings.pace == "days"
        return days_views.needs(match, person) if match and over_days else None

    def connect(
        self,
        link: int,
        person: str,
        name: str,
        hello: c.Hello,
        now: float,
        rating: Rating | None = None,
    ) -> Outcome:
        context, state = self._at(now), self.state
        members.turn_away_knockers(context)
        if hello.screen:
            refusal = tv_screens.connect(context, link, person)
            return Outcome(sends=[(link, refusal)]) if refusal else self.conclude()
        if admission.only_looks_on(context, person, hello):
            context.presence.onlookers.add(link)
            return self.conclude(quiet=True)
        moving = admission.brings_a_seat(state, person, hello)
        member = admission.admit(context, person, name, hello)
        if isinstance(member, TurnedAway):
            # A spectator's link moves them even if there is no place left to watch from.
            outcome = self.conclude() if moving else Outcome()
            outcome.sends.append((link, member))
            return outcome
        if state.phase == "lobby" or not state.members[member].rating:
            state.members[member].rating = rating
        state.members[member].program |= hello.program
        looks.arrive(context, person, idle=hello.idle)
        context.presence.add(link, person, now)
        for each in state.members_of(person):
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
        in_lobby = self._at(now).match is None
        carried_out = self._dispatcher.carry_out(link, command)
        if unrated and in_lobby and self.rated_alone == unrated:
            self.leave_unrated()
        return self._conclude_commands([command] if carried_out else [])

    def hear(self, think: Think, answer: Answer, now: float) -> Outcome:
        """A worker's answer. It is dropped if its step has passed, and the room asks again."""
        match = self._at(now).match
        if think is not self._asked or not match:
            return Outcome()
        self._asked = None
        if think.step == self.state.step:
            match.take_answer(think.question, answer)
        carried_out = self._dispatcher.retry_questions()
        match.drop_answer()
        return self._conclude_commands(carried_out)

    def tick(self, now: float) -> Outcome:
        """Do what has fallen due. Of many moves it plays only the first few."""
        context, moves = self._at(now), 0.0
        absence.apply_lapses(context)
        calling_time.apply_due(context)
        while (match := context.match) and moves < _MOVES_A_TICK:
            self._dispatcher.retry_roll()
            due = self._next_move()
            if not due or context.journal.replies or match.real(due.time) > now:
                break
            if automatic_moves.lacks_thought(match, due):
                break
            moves += 1 / _RUSHED_BIDS_A_MOVE if match.rushed else 1
            automatic_moves.play(match, due, now)
        return self.conclude()

    def change(self, work: Callable[[RoomContext], None], now: float) -> Outcome:
        """A step that nobody in the room asked for, such as one of `operator_actions`."""
        work(self._at(now))
        return self.conclude()

    def announce(self, notice: Phrase) -> None:
        """Add a line to the log of the next save."""
        self.context.journal.notice(notice)

    def leave_unrated(self) -> None:
        """For a game that begins while its player has a rated one open."""
        game_results.leave_unrated_beside_another(self.context)

    def first_save(self, work: Callable[[RoomContext], None] | None = None) -> Save:
        """All of a room that is new, or is being stored afresh after some `work` on it."""
        if work:
            work(self.context)
        self._saved = b""
        return cast("Save", self.conclude().save)

    def resync(self) -> Outcome:
        """The true position for everyone, after `roll_back`."""
        return Outcome(None, self._audience.updates(self.context, self.version), self._ask())

    def conclude(self, *, quiet: bool = False) -> Outcome:
        """The end of every step that may have changed something. `quiet` sends no update."""
        context, journal = self.context, self.context.journal
        for restore in _INVARIANTS:
            restore(context)
        if (self._phase, self.state.phase) == ("live", "over") and self.version:
            notices.tell_of_end(context)
        self._phase = self.state.phase
        save = self._save()
        sends = [] if quiet else self._audience.updates(context, self.version)
        sends += self._audience.welcome_onlookers(context, self.version)
        if journal.chat:
            sends += [(link, Said(journal.chat)) for link in filter(self.may_read_chat, self.links)]
        sends += journal.replies + journal.farewells
        journal.clear()
        return Outcome(save, sends, self._ask())

    def _conclude_commands(self, carried_out: list[c.Command]) -> Outcome:
        if saves := {COMMANDS[type(command)].saves for command in carried_out} - {"nothing"}:
            return self.conclude(quiet="table" not in saves)
        replies, self.context.journal.replies = self.context.journal.replies, []
        return Outcome(None, replies, self._ask())

    def _at(self, now: float) -> RoomContext:
        self.context.now = now
        return self.context

    def _next_move(self) -> Due | None:
        return automatic_moves.next_due(self.context.match) if self.context.match else None

    def _ask(self) -> Think | None:
        """A bot is asked as soon as its move is next, so that it thinks during its pause."""
        match = self.context.match
        if self._asked or not match:
            return None
        due, question = self._next_move(), self._dispatcher.question
        # Before any command's, so that nobody can hold up the bots by asking questions.
        if due and automatic_moves.lacks_thought(match, due):
            question = BotMoves(due.seat)
        if question:
            self._asked = Think(question, self.state.step, self._saved)
        return self._asked

    def _worth_listing(self) -> bool:
        if self.state.phase == "lobby":
            # A new lobby's host is on the way, and a second Find players should find it.
            return self.state.host in self.context.presence or self.version == 0
        return self.state.phase == "live" and self.context.in_play

    def _save(self) -> Save | None:
        context, state, journal = self.context, self.state, self.context.journal
        state.listed = state.settings.public and self._worth_listing()
        if context.match and state.phase == "live":
            context.match.clocks.note_progress()
        saved = snapshot.write(state, self.game)
        if saved == self._saved and not (journal.beats or journal.chat):
            return None
        self._saved = saved
        self.version = journal.version = self.version + 1
        known, self._results_known = self._results_known, game_results.results_known(context)
        return Save(
            version=self.version,
            snapshot=saved,
            listing=self.listing,
            listed=state.listed,
            persons=self._changed_persons(),
            actions=journal.actions,
            beats=journal.beats,
            chat=journal.chat,
            setup=self._changed_setup(),
            effects=journal.effects + [Finished()] * (self._results_known > known),
            wake_in=self.wake_in,
        )

    def _changed_persons(self) -> list[str] | None:
        persons = self.state.persons()
        changed, self._persons = persons != self._persons, persons
        return persons if changed else None

    def _changed_setup(self) -> bytes | None:
        if self._setup and self.context.journal.only_played:
            return None
        setup = recovery.write_setup(self.state, self.game)
        changed, self._setup = setup != self._setup, setup
        return setup if changed else None
