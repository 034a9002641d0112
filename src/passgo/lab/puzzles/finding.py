"""Playing a game between bots, and keeping the decisions that the model thinks are clear."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any, cast, get_args

import msgspec
from msgspec.structs import replace

from passgo.bots.bot import Bot
from passgo.bots.learned.model import Model
from passgo.bots.profiles import Level, Personality
from passgo.engine import actions as a
from passgo.engine.board import JAIL, SIZE
from passgo.engine.decisions import Bill, Managing
from passgo.engine.events import CardDrawn, Threw
from passgo.engine.formats.position import write_position
from passgo.engine.formats.record import FORMAT, Record
from passgo.engine.game import Game
from passgo.engine.rules.rent import rent_of
from passgo.engine.table import OpenClaim, Table
from passgo.lab.puzzles.puzzle import KINDS, Answer, Kind, Puzzle, buildings_apart, id_of
from passgo.lab.puzzles.questions import Question, after, next_rent, questions_at
from passgo.lab.referee import next_to_move
from passgo.playout.deed_masks import mask_of

#: Weaker bots leave more at stake than Smartest does, and play far faster.
_LEVELS: tuple[Level, ...] = ("easy", "normal", "normal", "hard", "expert")
_PLAYERS = (2, 2, 3, 3, 3, 4, 4, 4, 5, 6)
#: With rent paid in jail, leaving is almost never much better. So some games are played without
#: it, for jail's puzzles alone.
_WITHOUT_JAIL_RENT = 0.2
_LAST_TURN = 220
_GO_TO_JAIL, _JAIL_REACH = 30, 9
#: A turn with more moves than this is too long a story.
_LONGEST_LEAD_IN = 12
#: The model's lead that is worth rollouts.
_PROMISING: dict[Kind, float] = {
    "offer": 0.17,
    "bid": 0.17,
    "deal": 0.18,
    "build": 0.13,
    "jail": 0.06,
    "debt": 0.06,
}
#: The best answer must leave a real chance, and the next must not win anyway.
_HOPELESS, _SAFE = 0.25, 0.8
#: Plans that differ by no more buildings than this, in all, are one answer.
_ALIKE = {"build": 2, "debt": 1}
_MOST_DEALS = 3
_THROWS = [(low, high) for high in range(1, 7) for low in range(1, high + 1)]

#: Whether more puzzles are wanted of a kind, with a sort of best answer or (for None) any.
Wanted = Callable[[Kind, str | None], bool]


def candidates(seed: str, model: Model, wanted: Wanted) -> Iterator[Puzzle]:
    """From the seed's game: at most one of each kind, with its answers in the model's order."""
    random = Random(seed)
    seats, jail_rent = random.choice(_PLAYERS), random.random() >= _WITHOUT_JAIL_RENT
    kinds = {kind for kind in KINDS if wanted(kind, None) and (jail_rent or kind == "jail")}
    settings = {} if jail_rent else {"jail_rent": False}
    game = Game(seats, settings, seed=seed)
    bots = [
        Bot(seat, random.choice(_LEVELS), random.choice(get_args(Personality)), seed=seed)
        for seat in range(seats)
    ]
    seen = set[object]()
    for table, turn in _positions(game, bots, kinds):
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


def _positions(
    game: Game, bots: Sequence[Bot], kinds: set[Kind]
) -> Iterator[tuple[Table, "_Turn"]]:
    """Those of the game. Jail and hard debts are rare, so also what each turn might have been."""
    table, turn = game.table, None
    while kinds and table.stack and table.turns <= _LAST_TURN:
        if not turn or table.turns != turn.start.turns:
            turn = _Turn(table)
            if table.players[table.turn].jail is None and any(table.level):
                yield from _had_it_been_jail(table) if "jail" in kinds else ()
                yield from _other_debts(table) if "debt" in kinds else ()
        yield table, turn
        turn.play(game, bots[next_to_move(table)].decide(table).action)


def _had_it_been_jail(table: Table) -> Iterator[tuple[Table, "_Turn"]]:
    """For a player within one throw of Go To Jail."""
    if abs(table.players[table.turn].at - _GO_TO_JAIL) <= _JAIL_REACH:
        jailed = table.copy()
        jailed.players[table.turn].at, jailed.players[table.turn].jail = JAIL, 0
        yield jailed, _Turn(jailed)


def _other_debts(table: Table) -> Iterator[tuple[Table, "_Turn"]]:
    """After each throw that ends on a rent which the player's cash cannot pay."""
    seat, player = table.turn, table.players[table.turn]
    for total in range(3, 12):
        space = (player.at + total) % SIZE
        if table.owner[space] not in (None, seat) and rent_of(table, space) > player.cash:
            game, turn = Game.from_table(table), _Turn(table)
            game.luck.given = (((total - 1) // 2, total // 2 + 1),)
            turn.play(game, a.Roll(seat))
            if type(game.table.decision) is Bill:
                yield game.table, turn


class _Turn:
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
    best, second = kept[0][0], kept[1][0]
    clear = best - second >= _PROMISING[kind] and best > _HOPELESS and second < _SAFE
    return [answer for _, answer, _ in kept] if clear else []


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
