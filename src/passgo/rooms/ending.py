"""What a game that is over means for its people: their places, and whether it is rated."""

from typing import NamedTuple

from passgo.engine.game import Game
from passgo.rooms.room_context import RoomContext
from passgo.rooms.state import Entrant, RoomState, Seat, Unrated


class Ending(NamedTuple):
    #: Who began in each seat. The seat's result is theirs, whoever played it to the end.
    entrants: list[Entrant | None]
    #: The seat of each person who came to one later.
    latecomers: dict[str, int]
    #: From first place to last.
    ranking: list[int]
    winner: int | None
    #: The seats that lost. In an abandoned game, those still in have no result, but for the host.
    losers: list[int]
    unrated: Unrated | None


def enter(state: RoomState) -> None:
    """Call as the game begins."""
    state.entrants = [_entrant(state, seat, seat.member) for seat in state.seats]
    if any(map(state.is_program, range(len(state.seats)))):
        state.leave_unrated("program")
    note_sharing(state)


def note_sharing(state: RoomState) -> None:
    persons = [state.members[seat.member].person for seat in state.seats if seat.member]
    if len(set(persons)) < len(persons):
        state.leave_unrated("shared")


def stage(context: RoomContext) -> int:
    """1 once only bots are left, since nobody need stay to see them finish; 2 once it is over."""
    state, match = context.state, context.match
    if not match or state.uploaded:
        return 0
    if state.phase == "over":
        return 2
    players = match.table.players
    return int(all(seat.bot or players[at].out for at, seat in enumerate(state.seats)))


def _entrant(state: RoomState, seat: Seat, member: int | None) -> Entrant | None:
    if seat.bot and not member:
        return Entrant(0, "", seat.bot.level)
    known = state.members.get(member or 0)
    return Entrant(member, known.person) if member and known and not known.program else None


def why_unrated(state: RoomState, game: Game) -> Unrated | None:
    if state.entrants or state.unrated == "record":
        return state.unrated or ("record" if game.start else None)
    # Release 0.1 kept no note of hints, nor of where a game came from.
    return "record" if game.start or not state.fairness else "old"


def ending_of(state: RoomState, game: Game) -> Ending:
    table, ranking = game.table, game.view().ranking
    entrants = state.entrants or [
        _entrant(state, s, s.first_member or s.member) for s in state.seats
    ]
    began = {"", *(entrant.person for entrant in entrants if entrant)}
    holders = [_entrant(state, seat, seat.member) for seat in state.seats]
    quitter = state.seat_of(state.abandoner) if state.abandoner else None
    losers = [
        at
        for at, seat in enumerate(state.seats)
        if at != table.winner and (table.players[at].out or seat.resigning or at == quitter)
    ]
    return Ending(
        entrants,
        {each.person: at for at, each in enumerate(holders) if each and each.person not in began},
        sorted(ranking, key=lambda at: at in losers),
        table.winner,
        losers,
        why_unrated(state, game),
    )
