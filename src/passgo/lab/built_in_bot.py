"""`passgo.Bot`: a built-in player in the shape of a user's own."""

import contextlib
from typing import SupportsIndex

from passgo.engine.actions import Action, Claim, Offer
from passgo.engine.decisions import waited_on
from passgo.engine.formats.coerce import integer, plain_text
from passgo.engine.game import checked_table
from passgo.engine.rules import rulebook
from passgo.engine.table import Table
from passgo.lab.players import BUILT_IN_NAMES, Contestant, built_in_player, is_smartest
from passgo.lab.shipped_model import shipped_model
from passgo.lab.user_class_loader import BadPlayer

#: More than the offers that any built-in player has for one turn.
_TRIES = 50

#: The turn, and where the tokens are.
_Moment = tuple[int, tuple[int, ...]]


class BuiltInBot:
    """Any built-in player of the arena, by its name there. Raises `ValueError`.

    It may be asked about any seat at any table, and its move is always legal. It remembers its
    own moves for each seat, and starts afresh at a table from an earlier turn.

    >>> from passgo import Bot, Game
    >>> Bot("hard:trader").decide(Game(2, position={"turn": 1}).table, 1)
    Roll(seat=1)
    """

    def __init__(self, name: str, *, seed: str | SupportsIndex = "") -> None:
        # Mangled names, so that a subclass's own attributes cannot clash with them.
        self.__name, self.__seed = name, plain_text(seed, "seed")
        self.__seats: dict[int, _Seat] = {}
        _new_player(name, 0, self.__seed)

    def decide(self, table: Table, seat: int) -> Action:
        """Raises `ValueError` unless the game waits on the seat, or it has rent to claim."""
        decision, seat = checked_table(table).decision, integer(seat, "seat")
        if decision is None:
            raise ValueError("the game is over, so there is no move to make")
        if seat not in waited_on(decision):
            if not rulebook.check(table, Claim(seat)):
                return Claim(seat)
            waited = " and ".join(map(str, waited_on(decision)))
            raise ValueError(f"the game waits on seat {waited}, not on seat {seat}")
        if seat not in self.__seats:
            self.__seats[seat] = _Seat(self.__name, seat, self.__seed)
        return self.__seats[seat].move(table) or rulebook.timeout_action(decision, seat)


def _new_player(name: str, seat: int, seed: str) -> Contestant:
    if isinstance(name, str):
        model = shipped_model() if is_smartest(name) else None
        if player := built_in_player(name, seat, seed, model):
            return player
    raise BadPlayer(f"there is no built-in player {name!r}: choose from {BUILT_IN_NAMES}")


class _Seat:
    """A built-in player expects one game, in which its moves are played. This lifts that need."""

    def __init__(self, name: str, seat: int, seed: str) -> None:
        self._recipe = (name, seat, seed)
        self._player: Contestant | None = None
        self._game: object = None
        self._turn = 0
        self._offers: dict[_Moment, set[Offer]] = {}
        #: This moment's offers from before it started afresh. Without them, a caller who looks
        #: ahead before each move would be given the same offer for ever.
        self._forgotten: set[Offer] = set()

    def move(self, table: Table) -> Action | None:
        game, turn = (len(table.players), table.settings), table.turns
        if turn != self._turn:
            self._forgotten = set()
        if turn < self._turn or game != self._game:
            self._player = None
            self._offers = {when: made for when, made in self._offers.items() if when[0] <= turn}
        self._game, self._turn = game, turn
        for _ in range(_TRIES):
            action = self._ask(table)
            if type(action) is not Offer:
                return action
            if action not in self._forgotten:
                self._offers.setdefault(_moment(table), set()).add(action)
                return action
        return None

    def _ask(self, table: Table) -> Action | None:
        if self._player:
            # What it remembers or has planned may be untrue of this table.
            with contextlib.suppress(Exception):
                action = self._player.decide(table).action
                if not rulebook.check(table, action):
                    return action
        self._player = _new_player(*self._recipe)
        self._forgotten = set(self._offers.get(_moment(table), ()))
        action = self._player.decide(table).action
        return None if rulebook.check(table, action) else action


def _moment(table: Table) -> _Moment:
    return table.turns, tuple(player.at for player in table.players)
