"""Who sits where: people meet again as seldom as possible, and seats rotate."""

import itertools
import math
import random
from collections import Counter, defaultdict
from collections.abc import Sequence

#: Each table's players, by seat.
Seating = list[list[int]]

_USUAL_SIZE = 4
#: A second meeting costs as much as this many second turns at a table of three or five.
_MEETING = 100
#: The search gives up after this many swaps that gain nothing: more while a meeting might be saved.
_PATIENCE, _PATIENCE_FOR_MEETINGS = 60, 1500
#: With this many tables, `_by_lines` seats as many rounds with no second meeting.
_PLANES = (4, 5, 7)
#: Multiplication in the field of four elements, where addition is exclusive or.
_TIMES_4 = ((0, 0, 0, 0), (0, 1, 2, 3), (0, 2, 3, 1), (0, 3, 1, 2))


def table_sizes(people: int) -> list[int]:
    """Fours, with fives or threes for the remainder.

    >>> table_sizes(22), table_sizes(23), table_sizes(6)
    ([4, 4, 4, 5, 5], [3, 4, 4, 4, 4, 4], [3, 3])
    """
    tables = max((people + 1) // _USUAL_SIZE, math.ceil(people / (_USUAL_SIZE + 1)))
    return sorted(len(range(table, people, tables)) for table in range(tables))


def seat_round(
    players: Sequence[int], history: Sequence[Seating], seed: str, rounds: int = 3
) -> Seating:
    """The next of an event's `rounds`. The same arguments give the same seating."""
    order, sizes = sorted(players), table_sizes(len(players))
    random.Random(seed).shuffle(order)
    luck, search = random.Random(f"{seed}:{len(history)}"), _Search(order, history)
    # Past three rounds, a search that looks only at the next one would leave none for those after.
    planned = rounds > 3 and len(sizes) in _PLANES
    tables = _by_lines(order, len(sizes), len(history)) if planned else []
    if not tables or search.meetings(tables):
        dealt = iter(luck.sample(order, len(order)))
        tables = search.improved([list(itertools.islice(dealt, size)) for size in sizes], luck)
    had = seats_had(history)
    return [rotated(table, had, luck) for table in sorted(tables, key=len)]


def mended(tables: Seating, players: Sequence[int], history: Sequence[Seating]) -> Seating:
    """A seating for these players, in which as few as possible leave the table that they have."""
    sizes, here = table_sizes(len(players)), set(players)
    kept = [[player for player in table if player in here] for table in tables]
    while len(kept) > len(sizes):
        kept.remove(min(reversed(kept), key=len))
    kept += [[] for _ in range(len(sizes) - len(kept))]
    places = list(zip(sorted(kept, key=len), sizes, strict=True))
    for table, size in places:
        del table[size:]
    search = _Search(players, history)
    for player in sorted(here.difference(*kept)):
        free = (table for table, size in places if len(table) < size)
        min(free, key=lambda table: search.meetings([[*table, player]])).append(player)
    return kept


def meetings(tables: Seating, history: Sequence[Seating]) -> int:
    """The earlier meetings of all who share a table."""
    return _Search(list(itertools.chain(*tables)), history).meetings(tables)


def seats_had(history: Sequence[Seating]) -> Counter[tuple[int, int]]:
    """How often each seat has been each player's."""
    return Counter(pair for table in itertools.chain(*history) for pair in enumerate(table))


def rotated(table: Sequence[int], had: Counter[tuple[int, int]], luck: random.Random) -> list[int]:
    """The order in which its players have least often had the same seat."""
    orders = itertools.permutations(luck.sample(table, len(table)))
    return list(min(orders, key=lambda order: sum(had.get(pair, 0) for pair in enumerate(order))))


def _by_lines(order: Sequence[int], count: int, played: int) -> Seating:
    """People are points of a finite plane, and a round's tables are parallel lines of it."""
    tables: Seating = [[] for _ in range(count)]
    for at, player in enumerate(order):
        row, column = divmod(at, count)
        if count == len(_TIMES_4):
            # Its rows are lines too, which gives 16 people a fifth round.
            line = (
                row % count if played == count else column ^ _TIMES_4[played % count][row % count]
            )
        else:
            line = (column + played * row) % count
        tables[line].append(player)
    return tables if sorted(map(len, tables)) == table_sizes(len(order)) else []


class _Search:
    """Tabu search: someone who is badly placed changes table with whoever helps most."""

    def __init__(self, players: Sequence[int], history: Sequence[Seating]) -> None:
        self._met = {player: Counter[int]() for player in players}
        self._at_odd_tables = Counter[int]()
        for table in itertools.chain(*history):
            still_here = [player for player in table if player in self._met]
            for player in still_here:
                self._met[player].update(other for other in still_here if other != player)
                self._at_odd_tables[player] += len(table) != _USUAL_SIZE

    def meetings(self, tables: Seating) -> int:
        pairs = (pair for table in tables for pair in itertools.combinations(table, 2))
        return sum(self._met[one][other] for one, other in pairs)

    def improved(self, tables: Seating, luck: random.Random) -> Seating:
        met, table_of = self._met, {p: at for at, table in enumerate(tables) for p in table}
        # What each player would cost at each table, with those who are there now.
        odd = [len(table) != _USUAL_SIZE for table in tables]
        cost = {player: [self._at_odd_tables[player] * each for each in odd] for player in table_of}
        for player, at in table_of.items():
            for other, times in met[player].items():
                cost[other][at] += _MEETING * times
        best, above_best = [table.copy() for table in tables], 0
        # A table that is larger than the number of tables must have two from an earlier one.
        avoidable = len(tables) >= max(map(len, tables))
        give_up_at = _PATIENCE_FOR_MEETINGS if avoidable else _PATIENCE
        barred_until = defaultdict[tuple[int, int], int](int)
        for swaps in itertools.count():
            unhappy = [player for player, at in table_of.items() if cost[player][at]]
            meeting = [player for player in unhappy if cost[player][table_of[player]] >= _MEETING]
            if not unhappy or swaps >= give_up_at:
                break
            mover = luck.choice(meeting or unhappy)
            here, own, known = table_of[mover], cost[mover], met[mover]
            changes = [
                (
                    own[there] - own[here] + cost[other][here] - cost[other][there]
                    - 2 * _MEETING * known.get(other, 0),
                    luck.random(),
                    other,
                )
                for other, there in table_of.items()
                if there != here
                and max(barred_until[mover, there], barred_until[other, here]) <= swaps
            ]  # fmt: skip
            if not changes:
                continue
            change, _, other = min(changes)
            for player, old, new in (
                (mover, here, table_of[other]),
                (other, table_of[other], here),
            ):
                tables[old].remove(player)
                tables[new].append(player)
                table_of[player], barred_until[player, old] = new, swaps + luck.randint(2, 6)
                for each, times in met[player].items():
                    cost[each][old] -= _MEETING * times
                    cost[each][new] += _MEETING * times
            above_best += change
            if above_best < 0:
                best, above_best = [table.copy() for table in tables], 0
                hopeful = avoidable and any(cost[p][at] >= _MEETING for p, at in table_of.items())
                give_up_at = swaps + (_PATIENCE_FOR_MEETINGS if hopeful else _PATIENCE)
        return best
