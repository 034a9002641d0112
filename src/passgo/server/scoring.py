"""What one game does to its people's careers."""

from passgo.engine.game import Game
from passgo.rooms.game_results import Ending
from passgo.rooms.people.names import hashed
from passgo.rooms.state import Entrant, RoomState
from passgo.server import rating
from passgo.server.store.careers import Career, CountedGame, Fate, Result


def game_id(state: RoomState, game: Game) -> str:
    """A room's code can be used again, but not with the same seed."""
    return hashed(f"{state.code}:{game.luck.seed}")[:32]


def persons_in(ending: Ending) -> set[str]:
    return {each.person for each in ending.entrants if each and each.person} | {*ending.latecomers}


def score(
    state: RoomState,
    game: Game,
    ending: Ending,
    date: float,
    careers: dict[str, Career],
    counted: dict[int, tuple[str, rating.Skill]],
) -> CountedGame:
    """The results that are known, and not yet `counted`. A loss is known before the game's end.

    `careers` has everyone's, but for those who have deleted their data.
    """
    seats = [_result(state, ending, seat, entrant) for seat, entrant in enumerate(ending.entrants)]
    skills = {person: career.skill for person, career in careers.items()} | dict(counted.values())
    due = careers.keys() - {person for person, _ in counted.values()}
    results, after = dict(enumerate(seats)), dict[str, Career]()
    # People who share a device have one page, which gets the best of their seats.
    for seat in ending.ranking:
        entrant, result = ending.entrants[seat], seats[seat]
        person = entrant.person if entrant else ""
        if person in due and (ending.decided or seat in ending.losers):
            after[person] = _enter(result, person, careers[person], _rate(ending, seat, skills))
        elif person and person not in careers:
            result.name = ""
        elif person:
            result.entrant = person
        due.discard(person)
    for person, seat in ending.latecomers.items():
        if person in due and ending.decided and len(seats) + seat not in counted:
            late = _result(state, ending, seat, None)
            results[len(seats) + seat] = late
            after[person] = _enter(late, person, careers[person], None)
    unrated = ending.unrated or (ending.no_gain if ending.winner is not None else None)
    about = (game_id(state, game), state.code, date, game.table.turns, unrated)
    new = {entry: result for entry, result in results.items() if entry not in counted}
    return CountedGame(*about, new, after, ending.decided)


def _result(state: RoomState, ending: Ending, seat: int, entrant: Entrant | None) -> Result:
    fate: Fate = "won" if seat == ending.winner else "lost" if seat in ending.losers else "none"
    place = None if fate == "none" and not ending.called else ending.ranking.index(seat) + 1
    member = state.members.get(entrant.member) if entrant else None
    name, level = member.name if member else state.name_at(seat), entrant.level if entrant else None
    name = state.seats[seat].bot_name if level else name
    return Result(seat, name, state.seats[seat].token, level, fate, place)


def _rate(ending: Ending, seat: int, people: dict[str, rating.Skill]) -> rating.Skill | None:
    if ending.unrated:
        return None
    skills = [
        rating.anchor(each.level) if each.level else people.get(each.person, rating.START)
        for each in ending.entrants
        if each
    ]
    rivals = [at for at in range(len(skills)) if at != seat]
    if seat == ending.winner and not ending.no_gain:
        return rating.after_win(
            skills[seat], [skills[at] for at in rivals if at not in ending.early]
        )
    if seat in ending.losers:
        left = [at for at in rivals if at not in ending.losers] or rivals
        return rating.after_loss(skills[seat], [skills[at] for at in left])
    return None


def _enter(result: Result, person: str, career: Career, skill: rating.Skill | None) -> Career:
    result.person, result.number = person, career.games + 1
    if skill:
        result.rating, result.change, result.sigma = skill.mu, skill.mu - career.mu, skill.sigma
    return Career(
        career.games + 1,
        career.wins + (result.outcome == "won"),
        career.losses + (result.outcome == "lost"),
        career.rated + bool(skill),
        *(skill or career.skill),
    )
