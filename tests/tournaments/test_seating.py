"""Seating, for every size of event."""

import itertools
import random
from collections import Counter

import pytest

from passgo.tournaments.seating import mended, seat_round, table_sizes

SIZES = range(4, 257)


def played(people, rounds, seed="seed"):
    history = []
    for _ in range(rounds):
        history.append(seat_round(range(people), history, seed, rounds))
    return history


def second_meetings(history):
    tables = itertools.chain(*history)
    met = Counter(pair for table in tables for pair in itertools.combinations(sorted(table), 2))
    return sum(times - 1 for times in met.values())


def test_tables_are_fours_with_fives_or_threes_for_the_remainder():
    odd = {0: [], 1: [5], 2: [5, 5], 3: [3]}
    for people in SIZES:
        sizes = table_sizes(people)
        assert sum(sizes) == people
        assert [size for size in sizes if size != 4] == ([3, 3] if people == 6 else odd[people % 4])


def test_three_rounds_at_every_size():
    for people in SIZES:
        history = played(people, 3, f"seed {people}")
        for tables in history:
            assert sorted(itertools.chain(*tables)) == list(range(people))
            assert list(map(len, tables)) == table_sizes(people)
        # A table can have only one person from each earlier table.
        sizes = table_sizes(people)
        if len(sizes) >= max(sizes):
            assert second_meetings(history) == 0, people
        else:
            assert people in (*range(4, 15), 17, 18)
        seats = Counter(pair for tables in history for table in tables for pair in enumerate(table))
        assert max(seats.values()) <= 2
        assert sum(times - 1 for times in seats.values()) <= people // 4, people


@pytest.mark.parametrize("people", [20, 21, 22, 23])
def test_the_tightest_sizes_with_any_seed_and_a_latecomer(people):
    for seed in map(str, range(6)):
        assert second_meetings(played(people, 3, seed)) == 0
        history = [seat_round(range(people - 1), [], seed)]
        for _ in range(2):
            history.append(seat_round(range(people), history, seed))
        assert second_meetings(history) == 0


@pytest.mark.parametrize(("people", "rounds"), [(16, 5), (20, 5), (22, 5), (28, 6), (40, 6)])
def test_longer_events_with_no_second_meeting(people, rounds):
    assert second_meetings(played(people, rounds)) == 0


def test_a_small_event_meets_as_seldom_as_it_can():
    # Each of the second round's two tables must have two pairs from the first's.
    assert second_meetings(played(8, 2)) == 4


def test_tables_of_five_go_round():
    tables = itertools.chain(*played(42, 3))
    assert max(Counter(p for table in tables if len(table) == 5 for p in table).values()) == 1


def test_the_same_question_has_the_same_answer():
    assert played(22, 3) == played(22, 3) != played(22, 3, "another")


def test_mending_seats_everyone_and_moves_few():
    luck = random.Random(1)
    for people in range(5, 60):
        (tables,) = played(people, 1)
        for players in (range(people + 1), luck.sample(range(people), people - 1)):
            after = mended(tables, players, [])
            assert sorted(itertools.chain(*after)) == sorted(players)
            assert sorted(map(len, after)) == table_sizes(len(players))
            stayed = sum(max(len({*new} & {*old}) for old in tables) for new in after)
            assert stayed >= len(players) - 4
