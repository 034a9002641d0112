"""What one game does to its people's careers."""

from itertools import permutations

from msgspec.structs import replace

from passgo.engine.game import Game
from passgo.rooms.ending import Ending
from passgo.rooms.people.names import hashed
from passgo.rooms.state import Entrant, RoomState
from passgo.server import rating
from passgo.server.store.careers import Career, CountedGame, Fate, Meeting, Result


def game_id(state: RoomState, game: Game) -> str:
    """A room's code can be used again, but not with the same seed."""
    return hashed(f"{state.code}:{game.luck.seed}")[:32]


def persons_in(ending: Ending) -> set[str]:
    return {each.person for each in ending.entrants if each and each.person} | {*ending.latecomers}


def score(
    state: RoomState, game: Game, ending: Ending, date: float, before: dict[str, Career]
) -> CountedGame:
    """`before` has everyone's career, but for those who have deleted their data."""
    seats = [_result(state, ending, seat, entrant) for seat, entrant in enumerate(ending.entrants)]
    careers: dict[str, Career] = {}
    # People who share a device have one page, which gets the best of their seats.
    for seat in ending.ranking:
        entrant, result = ending.entrants[seat], seats[seat]
        person = entrant.person if entrant else ""
        if person in before and person not in careers:
            careers[person] = _enter(result, person, before[person], _rate(ending, seat, before))
        elif person and person not in before:
            result.name = ""
    late = []
    for person, seat in ending.latecomers.items():
        if person in before:
            late.append(replace(seats[seat], name=state.name_at(seat), rating=None, change=None))
            careers[person] = _enter(late[-1], person, before[person], None)
    order = {seat: place for place, seat in enumerate(ending.ranking)}
    meetings = [
        Meeting(
            mine.person,
            theirs.person,
            theirs.name,
            int(order[mine.seat] < order[theirs.seat] and theirs.outcome == "lost"),
            int(order[mine.seat] > order[theirs.seat] and mine.outcome == "lost"),
        )
        for mine, theirs in permutations(seats, 2)
        if mine.person and theirs.person
    ]
    about = (game_id(state, game), state.code, date, game.table.turns, ending.unrated)
    return CountedGame(*about, seats + late, careers, sorted(meetings))


def _result(state: RoomState, ending: Ending, seat: int, entrant: Entrant | None) -> Result:
    fate: Fate = "won" if seat == ending.winner else "lost" if seat in ending.losers else "none"
    place = None if fate == "none" else ending.ranking.index(seat) + 1
    member = state.members.get(entrant.member) if entrant else None
    name, level = member.name if member else state.name_at(seat), entrant.level if entrant else None
    return Result(seat, name, state.seats[seat].token, level, fate, place)


def _rate(ending: Ending, seat: int, careers: dict[str, Career]) -> rating.Skill | None:
    if ending.unrated or (seat != ending.winner and seat not in ending.losers):
        return None
    skills = [
        rating.anchor(each.level) if each.level else careers.get(each.person, Career()).skill
        for each in ending.entrants
        if each
    ]
    if ending.winner is not None:
        return rating.after_game(skills, seat, ending.winner)
    rivals = [at for at in range(len(skills)) if at != seat]
    left = [at for at in rivals if at not in ending.losers] or rivals
    return rating.after_loss(skills[seat], [skills[at] for at in left])


def _enter(result: Result, person: str, career: Career, skill: rating.Skill | None) -> Career:
    result.person, result.number = person, career.games + 1
    if skill:
        result.rating, result.change = skill.mu, skill.mu - career.mu
    return Career(
        career.games + 1,
        career.wins + (result.outcome == "won"),
        career.losses + (result.outcome == "lost"),
        career.rated + bool(skill),
        *(skill or career.skill),
    )
