"""The positions of a game between bots, each with what led to it in its turn."""

from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from passgo.bots.bot import Bot
from passgo.engine import actions as a
from passgo.engine.board import HOTEL, JAIL, SIZE, SPACES
from passgo.engine.decisions import Bill
from passgo.engine.events import CardDrawn, Threw
from passgo.engine.formats.position import write_position
from passgo.engine.formats.record import FORMAT, Record
from passgo.engine.game import Game
from passgo.engine.rules.rent import rent_of
from passgo.engine.table import Table
from passgo.lab.puzzles.puzzle import Kind
from passgo.lab.puzzles.questions import next_rent
from passgo.lab.referee import next_to_move
from passgo.playout.deed_masks import COLOURS, bits
from passgo.playout.flat_table import flatten, spare_deeds

_LAST_TURN = 220
_FREE_PARKING = 20
#: For a player who might have built less, and one who might have built more.
_HOUSES_AFFORDED, _USUAL_HOUSES, _SMALL_CHANGE = 9, 3, 100
#: The mean rent of the next throw that makes building a risk.
_DANGER = 150


class Turn:
    """What has happened since the turn began, refused offers aside."""

    def __init__(self, table: Table) -> None:
        self.start = table.copy()
        self.moves: list[a.Action] = []
        self._luck: dict[str, list[Any]] = {"dice": [], "chance": [], "chest": []}

    def play(self, game: Game, action: a.Action) -> None:
        self.moves.append(action)
        for event in game.apply(action):
            if type(event) is Threw:
                self._luck["dice"].append(event.dice)
            elif type(event) is CardDrawn:
                self._luck[event.deck].append(event.card)
        if type(action) is a.Reject:
            while type(self.moves.pop()) is not a.Offer:
                pass

    def record(self, settings: dict[str, bool], lead_in: Sequence[a.Action]) -> Record:
        whole = write_position(self.start)
        position = {
            "turn": self.start.turn,
            "turns": self.start.turns,
            "players": [_set_keys(player) for player in whole["players"]],
            "deeds": {space: _set_keys(deed) for space, deed in whole["deeds"].items()},
        }
        given = {
            "format": FORMAT,
            "players": [{"name": str(seat + 1)} for seat in range(len(self.start.players))],
            "settings": settings,
            "position": position,
            "actions": [a.spelled(action) for action in (*self.moves, *lead_in)],
            **self._luck,
        }
        return msgspec.json.decode(msgspec.json.encode(given), type=Record)


def _set_keys(given: dict[str, Any]) -> dict[str, Any]:
    """Without what a record's position takes by default, or works out."""
    return {
        key: value
        for key, value in given.items()
        if key != "assets" and (value or (value is not None and key in ("cash", "owner", "jail")))
    }


def positions(game: Game, bots: Sequence[Bot], kinds: set[Kind]) -> Iterator[tuple[Table, Turn]]:
    """Those of the game. Some kinds are rare, so also what each turn might have been."""
    table, turn = game.table, None
    while kinds and table.stack and table.turns <= _LAST_TURN:
        if not turn or table.turns != turn.start.turns:
            turn = Turn(table)
            if table.players[table.turn].jail is None and any(table.level):
                yield from _had_it_been_jail(table) if "jail" in kinds else ()
                yield from _other_debts(_with_two_sets_built(table)) if "debt" in kinds else ()
                yield from _had_they_not_built(table) if "build" in kinds else ()
        yield table, turn
        turn.play(game, bots[next_to_move(table)].decide(table).action)


def _had_it_been_jail(table: Table) -> Iterator[tuple[Table, Turn]]:
    jailed = table.copy()
    jailed.players[table.turn].at, jailed.players[table.turn].jail = JAIL, 0
    yield jailed, Turn(jailed)


def _other_debts(table: Table) -> Iterator[tuple[Table, Turn]]:
    """After each throw that ends on a rent which the player's cash cannot pay."""
    seat, player = table.turn, table.players[table.turn]
    for total in range(3, 12):
        space = (player.at + total) % SIZE
        if table.owner[space] not in (None, seat) and rent_of(table, space) > player.cash:
            thrown, turn = _after_throw(table, total)
            if type(thrown.decision) is Bill:
                yield thrown, turn


def _with_two_sets_built(table: Table) -> Table:
    """If the player has two sets, as if they had put all they had into houses on both."""
    seat, flat, built = table.turn, flatten(table), table.copy()
    sets = [colour for colour in COLOURS if colour & flat.sets[seat]]
    low = [s for colour in sets for s in bits(colour) if table.level[s] < _USUAL_HOUSES]
    built.houses -= sum(_USUAL_HOUSES - table.level[street] for street in low)
    if len(sets) != 2 or built.houses < 0:
        return table
    for street in low:
        built.level[street], built.mortgaged[street] = _USUAL_HOUSES, False
    for deed in bits(spare_deeds(flat, seat)):
        built.mortgaged[deed] = True
    built.players[seat].cash %= _SMALL_CHANGE
    return built


def _had_they_not_built(table: Table) -> Iterator[tuple[Table, Turn]]:
    """With two sets and the cash for only one, or with one set and a danger ahead."""
    seat, flat, bare = table.turn, flatten(table), table.copy()
    player, sets = bare.players[seat], [c for c in COLOURS if c & flat.sets[seat]]
    if not flat.built[seat]:
        return
    player.cash += flat.built[seat]
    for street in bits(flat.sets[seat]):
        hotel, bare.level[street] = table.level[street] == HOTEL, 0
        bare.hotels += hotel
        bare.houses += 0 if hotel else table.level[street]
    if len(sets) > 1:
        # With nothing left to mortgage, the question is where to build and not how much.
        for deed in bits(spare_deeds(flat, seat)):
            bare.mortgaged[deed] = True
        cheapest = min(SPACES[street].house_price for street in bits(flat.sets[seat]))
        player.cash = min(player.cash, _HOUSES_AFFORDED * cheapest + player.cash % cheapest)
    for total in range(3, 12):
        space = (player.at + total) % SIZE
        if space > player.at and (table.owner[space] == seat or space in (JAIL, _FREE_PARKING)):
            thrown, turn = _after_throw(bare, total)
            danger = sum(next_rent(thrown, seat, rival) for rival in table.seats_after(seat))
            if len(sets) > 1 or danger >= _DANGER:
                yield thrown, turn
                return


def _after_throw(table: Table, total: int) -> tuple[Table, Turn]:
    """Of no doubles."""
    game, turn = Game.from_table(table), Turn(table)
    game.luck.given = (((total - 1) // 2, total // 2 + 1),)
    turn.play(game, a.Roll(table.turn))
    return game.table, turn
