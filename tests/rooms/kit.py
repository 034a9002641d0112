"""A room with people in it and a clock that the test moves. All they learn comes through JSON."""

import copy
import itertools
import random

import msgspec

from passgo.analysis import worker_answers
from passgo.engine import actions as a
from passgo.engine.game import Game
from passgo.rooms import creation
from passgo.rooms.effects import OpenRematch
from passgo.rooms.protocol import commands as c
from passgo.rooms.protocol.messages import (
    CommandRefused,
    Done,
    Knocking,
    Said,
    ServerMessage,
    TurnedAway,
    Update,
)
from passgo.rooms.room import Room
from passgo.rooms.room_context import RoomResources
from passgo.rooms.state import BotSpec
from passgo.rooms.worker_questions import Failure
from tests.engine import kit as engine_kit

_to_client = msgspec.json.Decoder(ServerMessage).decode
_to_server = msgspec.json.Decoder(c.ClientMessage).decode
_numbers = itertools.count(1)


class Tab:
    """One socket, and what a client would remember from it."""

    def __init__(self, party, name, hello):
        self.party, self.name, self.link, self.hello = party, name, next(_numbers), hello
        self.messages, self.beats, self.chat = [], [], []
        self.room = self.game = self.you = self.turned_away = None
        self.others, self.unanswered, self.at_the_door = [], {}, False

    def __deepcopy__(self, memo):
        """Messages never change, so a copy shares them."""
        twin = memo[id(self)] = copy.copy(self)
        twin.party = copy.deepcopy(self.party, memo)
        twin.messages, twin.beats, twin.chat = [], [], []
        twin.unanswered = dict(self.unanswered)
        return twin

    def hear(self, message):
        self.messages.append(message)
        if isinstance(message, (Update, Knocking)):
            self.at_the_door = isinstance(message, Knocking)
        if isinstance(message, Update):
            self.room, self.game, self.you = message.room or self.room, message.game, message.you
            self.beats += message.beats
            self.others = message.others
        elif isinstance(message, Said):
            self.chat.append(message.line)
        elif isinstance(message, TurnedAway):
            self.turned_away = message
        elif isinstance(message, (Done, CommandRefused)):
            self.unanswered.pop(message.id, None)

    @property
    def member(self):
        return self.party.state.member_of(self.name)

    @property
    def log(self):
        return [beat.text.replace("\u2068", "").replace("\u2069", "") for beat in self.beats]

    def answer(self, command_id):
        answers = (m for m in reversed(self.messages) if isinstance(m, (Done, CommandRefused)))
        return next((m for m in answers if m.id == command_id), None)

    def post(self, kind, *values, **keys):
        """Send a command, and return its id."""
        command = kind(keys.pop("id", None) or str(next(_numbers)), *values, **keys)
        return self.send(command)

    def send(self, command):
        party, self.unanswered[command.id] = self.party, command
        sent = _to_server(msgspec.json.encode(command))
        party.deliver(party.room.receive(self.link, sent, party.now))
        party.wait(0)
        return command.id

    def do(self, kind, *values, **keys):
        answer = self.answer(self.post(kind, *values, **keys))
        assert isinstance(answer, Done), answer
        return answer

    def refused(self, kind, *values, **keys):
        """The reason for a refusal, which must change nothing."""
        before = self.party.saved
        answer = self.answer(self.post(kind, *values, **keys))
        assert isinstance(answer, CommandRefused), answer
        assert self.party.saved == before
        return answer.reason

    def act(self, kind, *values):
        return self.do(c.Act, self.game.step, kind(self.you.seat, *values))

    def at(self, seat):
        """What this device is told for one of its seats."""
        return next(you for you in (self.you, *self.others) if you.seat == seat)

    def act_at(self, seat, kind, *values):
        return self.do(c.Act, self.game.step, kind(seat, *values), by=self.at(seat).member)

    def cannot(self, kind, *values):
        return self.refused(c.Act, self.game.step, kind(self.you.seat, *values))

    def order(self, **orders):
        return self.do(c.SetOrders, self.game.step, **orders)

    def close(self):
        self.party.deliver(self.party.room.disconnect(self.link, self.party.now))


class Party:
    """Stands where the server would: it stores saves, delivers messages and wakes the room."""

    def __init__(self, room):
        self.room, self.now = room, room.context.now
        self.tabs, self.actions, self.effects = {}, [], []
        #: While this is a list, the room's questions wait in it.
        self.unheard = None
        first = room.first_save()
        self.saved, self.version = first.snapshot, first.version
        self.actions += first.actions
        self.listed, self.listing, self.setup = first.listed, first.listing, first.setup

    @property
    def state(self):
        return self.room.context.state

    @property
    def table(self):
        return self.room.context.match.table

    def deliver(self, outcome):
        if save := outcome.save:
            assert save.version == self.version + 1
            self.saved, self.version, self.listed = save.snapshot, save.version, save.listed
            self.actions += save.actions
            self.listing, self.setup = save.listing, save.setup or self.setup
            self.effects += save.effects
        for link, message in outcome.sends:
            self.tabs[link].hear(_to_client(msgspec.json.encode(message)))

        if outcome.think and self.unheard is not None:
            self.unheard.append(outcome.think)
        elif outcome.think:
            self.answer(outcome.think)

    def save(self):
        """After the test has changed the room behind its back. A worker sees only what is saved."""
        self.deliver(self.room.conclude())

    def answer(self, think):
        answer = worker_answers.answer(think, self.room.context.resources.model)
        assert not isinstance(answer, Failure), answer.traceback
        self.deliver(self.room.hear(think, answer, self.now))

    @property
    def rematch(self):
        return next((e.lobby for e in reversed(self.effects) if isinstance(e, OpenRematch)), None)

    def join(self, name, **hello):
        tab = Tab(self, name, hello)
        self.tabs[tab.link] = tab
        greeting = c.Hello(c.PROTOCOL, **hello)
        self.deliver(self.room.connect(tab.link, name, name, greeting, self.now))
        return tab

    def wait(self, seconds):
        end = self.now + seconds
        for _ in range(100_000):
            if self.room.deadline > end:
                self.now = end
                return
            self.now = max(self.now, self.room.deadline)
            self.deliver(self.room.tick(self.now))
        raise AssertionError("the room keeps asking for ticks")

    def watch(self):
        """Wait until the table has shown all that has happened."""
        match = self.room.context.match
        self.wait(max(0, match.real(match.clocks.shown) - self.now))

    def restart(self):
        """As the server does after a stop: only the last save is left."""
        self.room = Room.load(self.saved, self.version, self.room.context.resources, self.now)

    def record(self):
        return creation.record_of(self.state, self.room.context.match.game, self.actions)

    def waiting(self):
        """What is waited for, and then on whom: ("bid", 1, 2)."""
        return engine_kit.decision(self.room.context.match.game)

    def names(self):
        return [self.state.name_at(at) for at in range(len(self.state.seats))]


NAMES = ("Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")
ADA = creation.Creator("Ada", "Ada")


def resources(seed=1, model=None):
    return RoomResources(random.Random(seed), model)


def lobby(people=2, *, kind="private", seed=1, rules=None, **settings):
    """The party, and then a tab for each person. Ada is the host."""
    party = Party(creation.new_room(kind, ADA, resources(seed), 1000.0))
    host = party.join("Ada")
    host.do(c.Configure, rules=rules or {}, room=settings)
    return party, host, *(party.join(name) for name in NAMES[1:people])


def table(*players, bots=(), shared=(), rules=None, dice=((1, 2),), chance=(), turn=0, **settings):
    """A live game from a position, given as to the engine's kit. `bots` lists the bots' seats,
    and `shared` those on the host's device.
    """
    party, host = lobby(1, seats=len(players), rules=rules, **settings)
    for seat in bots:
        host.do(c.SetBot, seat, BotSpec())
    tabs = [host]
    for seat in range(1, len(players)):
        if seat in shared:
            host.do(c.AddPlayer, NAMES[seat])
        elif seat not in bots:
            tabs.append(party.join(NAMES[seat]))
    party.state.position = engine_kit.start(*players, turn=turn).start
    party.deliver(party.room.receive(host.link, c.Start("start"), party.now))
    party.room.context.match.plan.clear()
    # The dice and cards that the test wants, where a new game has the seed's.
    luck = party.room.context.match.game.luck
    given = Game(len(players), position=party.state.position, dice=dice, chance=chance).luck
    luck.given, luck.piles = given.given, given.piles
    party.deliver(party.room.conclude())
    return party, *tabs


def clock(tab, seat):
    """The seconds that a seat had left in the tab's last update, or None."""
    return next((each.left_ms / 1000 for each in tab.game.clocks if each.seat == seat), None)


def timeouts(party):
    return [action.seat for action in party.actions if isinstance(action, a.Timeout)]


def play_out(party, tab):
    """Let a stand-in finish the game for a tab's seat."""
    tab.do(c.StandIn, tab.you.seat, True)
    for _ in range(300):
        if party.state.phase == "over":
            return
        party.wait(60)
    raise AssertionError("the game does not end")
