"""What a game means for its people: their places, and whether it is rated."""

from typing import NamedTuple

from passgo.engine.decisions import Bill, Proposal
from passgo.engine.game import Game
from passgo.engine.table import Table
from passgo.rooms.room_context import RoomContext
from passgo.rooms.state import Entrant, RoomState, Seat, Unrated
from passgo.text.phrase import phrase

#: Nothing is won from someone who resigns before everyone has had this many turns.
FEWEST_ROUNDS = 3


class Ending(NamedTuple):
    #: Who began in each seat. The seat's result is theirs, whoever played it to the end.
    entrants: list[Entrant | None]
    #: The seat of each person who came to one later.
    latecomers: dict[str, int]
    #: From first place to last.
    ranking: list[int]
    winner: int | None
    #: The seats that lost, and those of them that resigned before the game had got going.
    losers: list[int]
    early: list[int]
    #: No other seat's result is still to come.
    decided: bool
    unrated: Unrated | None
    no_gain: Unrated | None
    #: It ended when time was called, so everyone has a place.
    called: bool = False


def enter(state: RoomState) -> None:
    """Call as the game begins."""
    state.entrants = [_entrant(state, seat, seat.member) for seat in state.seats]
    state.must_be_finished = True
    if any(map(state.is_program, range(len(state.seats)))):
        state.leave_unrated("program")
    if shares_a_device(state):
        state.leave_unrated("shared")
    if state.anyone_hinted():
        state.leave_unrated("hint")
    # Or they could be given a seat later, and have hints in a rated game.
    for member in state.standing():
        state.members[member].hinted = False


def shares_a_device(state: RoomState) -> bool:
    persons = [state.members[seat.member].person for seat in state.seats if seat.member]
    return len(set(persons)) < len(persons)


def stage(context: RoomContext) -> int:
    """1 once only bots are left, since nobody need stay to see them finish; 2 once it is over."""
    state, match = context.state, context.match
    if not match or state.uploaded:
        return 0
    if state.phase == "over":
        return 2
    players = match.table.players
    return int(all(seat.bot or players[at].out for at, seat in enumerate(state.seats)))


def results_known(context: RoomContext) -> int:
    """It grows whenever someone has a result that is yet to be counted."""
    gone = (seat for seat in context.state.seats if seat.exit or seat.resigning)
    return sum(not seat.bot for seat in gone) + stage(context)


def rated_alone(context: RoomContext) -> str | None:
    """The one person left in a rated game against bots, if it is such a game."""
    state, match = context.state, context.match
    if not match or state.phase != "live" or why_unrated(state, match.game):
        return None
    seat = _alone_among_bots(state, match.table)
    entrant = None if seat is None else state.entrants[seat]
    return entrant.person if entrant else None


def leave_unrated_beside_another(context: RoomContext) -> None:
    """Or someone could leave each game that goes badly, and finish only those that they win."""
    context.state.leave_unrated("another")
    context.journal.notice(phrase("notice.another_game"))


def _alone_among_bots(state: RoomState, table: Table) -> int | None:
    """A latecomer counts as the bot that they replaced, so letting one in excuses no loss."""
    bots = [at for at, entrant in enumerate(state.entrants) if entrant and entrant.level]
    playing = [at for at in table.seats_in() if not state.seats[at].resigning]
    people = [at for at in playing if not state.seats[at].bot and at not in bots]
    return people[0] if state.must_be_finished and len(people) == 1 < len(playing) else None


def about_to_play_alone(state: RoomState) -> str | None:
    """The one person seated in a lobby, if its game would be rated."""
    seated = [state.members[seat.member] for seat in state.seats if seat.member]
    if len(seated) != 1 or state.unrated or seated[0].program or seated[0].hinted:
        return None
    return seated[0].person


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


def ending_of(state: RoomState, game: Game, *, expired: bool = False) -> Ending:
    """As far as it is known. An `expired` game is about to be deleted unfinished."""
    table, seats = game.table, state.seats
    entrants = state.entrants or [_entrant(state, s, s.first_member or s.member) for s in seats]
    # A game that a bot played for someone who never came is not theirs.
    entrants = [None if s.awaited else each for s, each in zip(seats, entrants, strict=True)]
    began = {"", *(entrant.person for entrant in entrants if entrant)}
    holders = [None if seat.awaited else _entrant(state, seat, seat.member) for seat in seats]
    called, ranking = state.called and state.phase == "over", game.view().ranking
    quitters = _quitters(state, table, entrants) if expired or state.abandoner else []
    # Or calling time would be a way out of every game against bots that goes badly.
    if called and state.caller and _alone_among_bots(state, table) not in (None, ranking[0]):
        quitters = [at for at in table.seats_in() if not seats[at].bot]
    losers = [at for at in range(len(seats)) if _is_out(state, table, at) or at in quitters]
    early = [
        at
        for at, seat in enumerate(seats)
        if _resigned(seat)
        and (seat.exit.turn if seat.exit else table.turns) <= FEWEST_ROUNDS * len(seats)
    ]
    only_bots = all(seat.bot or at in losers for at, seat in enumerate(seats))
    return Ending(
        entrants,
        {each.person: at for at, each in enumerate(holders) if each and each.person not in began},
        sorted(ranking, key=lambda at: _is_out(state, table, at) if called else at in losers),
        None if table.winner in losers else table.winner,
        losers,
        early,
        expired or only_bots or state.phase == "over",
        why_unrated(state, game),
        state.no_gain or ("short" if len(early) == len(seats) - 1 else None),
        called,
    )


def _is_out(state: RoomState, table: Table, seat: int) -> bool:
    return table.players[seat].out or state.seats[seat].resigning


def _resigned(seat: Seat) -> bool:
    return seat.exit.resigned if seat.exit else seat.resigning


def _quitters(state: RoomState, table: Table, entrants: list[Entrant | None]) -> list[int]:
    """Who loses a game that is left unfinished, though they are still in it."""
    alone = _alone_among_bots(state, table)
    if state.abandoner:
        # A host who only watched may have left the room since.
        device = state.device_of(state.abandoner) if state.abandoner in state.members else []
        seats = enumerate(state.seats)
        quitters = [at for at, s in seats if s.member in device or s.first_member in device]
        # Whoever ends it, a game against bots that all others gave up was theirs to finish.
        people = [at for at, entrant in enumerate(entrants) if not (entrant and entrant.level)]
        stayed = [at for at in people if not _resigned(state.seats[at])]
        quitters += stayed if len(people) == 1 or stayed == [alone] else []
    else:
        quitters = [] if alone is None else [alone]
    debt = next((frame for frame in reversed(table.stack) if not isinstance(frame, Proposal)), None)
    if isinstance(debt, Bill) and table.worth(debt.seat) < debt.amount:
        quitters.append(debt.seat)
    return quitters
