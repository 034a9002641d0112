"""Playing a game between bots, and keeping the decisions that the model thinks are clear."""

from collections.abc import Callable, Iterator
from random import Random
from typing import cast, get_args

from msgspec.structs import replace

from passgo.bots.bot import Bot
from passgo.bots.learned.model import Model
from passgo.bots.profiles import Level, Personality
from passgo.engine import actions as a
from passgo.engine.decisions import Managing
from passgo.engine.formats.record import Record
from passgo.engine.game import Game
from passgo.engine.table import OpenClaim, Table
from passgo.lab.puzzles.positions import positions
from passgo.lab.puzzles.puzzle import KINDS, Answer, Kind, Puzzle, buildings_apart, id_of
from passgo.lab.puzzles.questions import Question, after, next_rent, questions_at
from passgo.playout.deed_masks import mask_of

#: Weaker bots leave more at stake than Smartest does, and play far faster.
_LEVELS: tuple[Level, ...] = ("easy", "normal", "normal", "hard", "expert")
_PLAYERS = (2, 2, 3, 3, 3, 4, 4, 4, 5, 6)
#: Once only the rare kinds are wanted: with few players, one often has two sets to weigh.
_FEW_PLAYERS = (2, 2, 2, 3, 3, 4)
#: While prisoners collect rent, leaving is almost never much better. So some games are played
#: without that, for jail's puzzles alone.
_WITHOUT_JAIL_RENT = 0.25
#: A turn with more moves than this is too long a story.
_LONGEST_LEAD_IN = 12
#: The model's lead that is worth rollouts.
_PROMISING: dict[Kind, float] = {
    "offer": 0.17,
    "bid": 0.17,
    "deal": 0.18,
    "build": 0.08,
    "jail": 0.08,
    "debt": 0.09,
}
#: The best answer must leave a real chance, and the next must not win anyway.
_HOPELESS, _SAFE = 0.25, 0.8
#: Plans that differ by no more buildings than this, in all, are one answer.
_ALIKE = {"build": 2, "debt": 1}
_MOST_DEALS = 3
#: The mean rent that new buildings must add to the rivals' next throws.
_URGENT_RENT = 130
_THROWS = [(low, high) for high in range(1, 7) for low in range(1, high + 1)]

#: Whether more puzzles are wanted of a kind, with a sort of best answer or (for None) any.
Wanted = Callable[[Kind, str | None], bool]


def candidates(seed: str, model: Model, wanted: Wanted) -> Iterator[Puzzle]:
    """From the seed's game: at most one of each kind, with its answers in the model's order."""
    random = Random(seed)
    players = _PLAYERS if any(wanted(kind, None) for kind in ("offer", "deal")) else _FEW_PLAYERS
    seats, jail_rent = random.choice(players), random.random() >= _WITHOUT_JAIL_RENT
    kinds = {kind for kind in KINDS if wanted(kind, None) and (jail_rent or kind == "jail")}
    settings = {} if jail_rent else {"jail_rent": False}
    game = Game(seats, settings, seed=seed)
    bots = [
        Bot(seat, random.choice(_LEVELS), random.choice(get_args(Personality)), seed=seed)
        for seat in range(seats)
    ]
    seen = set[object]()
    for table, turn in positions(game, bots, kinds):
        # A decision is looked at once, and a player's deals only when deeds have changed hands.
        moment = (table.turns, table.decision, table.players[table.turn].at, tuple(table.owner))
        if moment in seen or len(turn.moves) > _LONGEST_LEAD_IN:
            continue
        holdings = (table.turn, tuple(table.owner), table.turns // 30)
        asked = kinds - {"deal"} if holdings in seen else kinds
        seen |= {moment, holdings} if type(table.decision) is Managing else {moment}
        for question in questions_at(table, bots, model, asked):
            answers = _clear_answers(table, question, model) if question.kind in kinds else []
            if answers and (more := question.slow_answers()):
                whole = question._replace(answers=question.answers + more)
                answers = _clear_answers(table, whole, model)
            if answers and wanted(question.kind, answers[0].sort):
                kinds.remove(question.kind)
                yield _puzzle(turn.record(settings, question.lead_in), question, answers)


def _puzzle(record: Record, question: Question, answers: list[Answer]) -> Puzzle:
    kind, seat, limit = question.kind, question.seat, question.rival_limit
    return Puzzle(id_of(kind, record, seat, limit), kind, record, seat, answers, limit)


def _clear_answers(table: Table, question: Question, model: Model) -> list[Answer]:
    """The distinct answers, the model's choice first. Empty unless it leads by enough."""
    kind, seat = question.kind, question.seat
    table = after(table, question.lead_in).table
    if any(Game.from_table(table).check(answer.actions[0]) for answer in question.answers):
        return []
    judged = [_judged(table, kind, seat, answer, model) for answer in question.answers]
    judged.sort(key=lambda each: -each[0])
    if kind == "deal":
        judged = _deals_on_offer(judged)
    kept: list[tuple[float, Answer, Table]] = []
    for each in judged:
        if not any(buildings_apart(each[2], end) <= _ALIKE.get(kind, -1) for *_, end in kept):
            kept.append(each)
    if len(kept) < 2 or kept[0][1].sort in question.obvious:
        return []
    if kind == "build" and kept[0][1].sort != "hold" and not _is_urgent(table, kept[0][2], seat):
        return []
    best, second = kept[0][0], kept[1][0]
    clear = best - second >= _PROMISING[kind] and best > _HOPELESS and second < _SAFE
    return [answer for _, answer, _ in kept] if clear else []


def _is_urgent(table: Table, built: Table, seat: int) -> bool:
    """The model overrates building now, when a rival is not near and a turn later would do."""
    added = (next_rent(built, r, seat) - next_rent(table, r, seat) for r in table.seats_after(seat))
    return sum(added) >= _URGENT_RENT


def _judged(
    table: Table, kind: Kind, seat: int, answer: Answer, model: Model
) -> tuple[float, Answer, Table]:
    """With the model's chance after it, and a position that it leads to."""
    if kind != "jail":
        end = after(table, answer.actions).table
        return model.win_chances(end)[seat], answer, end
    ends = []
    for throw in _THROWS:
        game = after(table, [move for move in answer.actions if type(move) is not a.Roll])
        game.luck.given = (throw,)
        game.apply(a.Roll(seat))
        ends.append(end := game.table)
        if not table.settings.jail_rent and end.players[seat].jail is None:
            # The model does not know this rule, so it is shown the rent that leaving would earn.
            rents = {rival: next_rent(end, rival, seat) for rival in end.seats_after(seat)}
            end.claims = tuple(OpenClaim(seat, rival, rent, 0) for rival, rent in rents.items())
    chances = iter(model.win_chances_of(end for end in ends if end.winner is None))
    total = sum(
        (next(chances)[seat] if end.winner is None else end.winner == seat) * len({*throw})
        for throw, end in zip(_THROWS, ends, strict=True)
    )
    return total / 36, answer, table


def _deals_on_offer(
    judged: list[tuple[float, Answer, Table]],
) -> list[tuple[float, Answer, Table]]:
    """The puzzle names its deals, so those that are nearly as good as the best can be left out."""
    best, bar = judged[0], judged[0][0] - _PROMISING["deal"]
    deals = [e for e in judged if e[1].sort == "deal" and (e is best or e[0] <= bar)][:_MOST_DEALS]
    offers = [cast("a.Offer", answer.actions[0]) for _, answer, _ in deals]
    dearest = max((mask_of(offer.take.deeds) for offer in offers), default=0)
    if len({offer.take.deeds for offer in offers}) < 2:
        return []
    sorts = ["dearest_set" if mask_of(o.take.deeds) == dearest else "cheaper_set" for o in offers]
    named = [(c, replace(one, sort=s), end) for (c, one, end), s in zip(deals, sorts, strict=True)]
    no_deal = [each for each in judged if each[1].sort == "no_deal"]
    return sorted(named + no_deal, key=lambda each: -each[0])
