"""Mining puzzles: what is kept, how sure that is, and the shipped file."""

import gzip
from collections import Counter
from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from passgo.engine import actions as a
from passgo.engine.formats.record import Record
from passgo.lab.puzzles import trials
from passgo.lab.puzzles.checking import check
from passgo.lab.puzzles.mine import Mine, balanced
from passgo.lab.puzzles.puzzle import (
    KINDS,
    SHIPPED,
    Answer,
    BadPuzzles,
    Puzzle,
    id_of,
    read_puzzles,
    to_bytes,
)
from passgo.lab.puzzles.rollouts import Results, Rollouts
from passgo.lab.shipped_model import shipped_model
from passgo.lab.simulator.runtime import PlainRuntime
from tests.cli.kit import passgo

FILE = read_puzzles(SHIPPED)


class Coins:
    """In place of rollouts: each answer wins with a known chance, the first with the best."""

    def __init__(self, best, others):
        self.best, self.others = best, others

    def looks(self, puzzle, seed, totals):
        random = np.random.default_rng(Random(f"{seed}:{puzzle.id}").getrandbits(64))
        chances = [[self.best]] + [[self.others]] * (len(puzzle.answers) - 1)
        won = (random.random((len(chances), max(totals))) < chances).astype(np.int8)
        return (Results(won[:, :total], 0) for total in totals)


def test_every_shipped_answer_leads_each_other_by_five_points_outside_its_error():
    assert len(FILE.puzzles) >= 500
    assert FILE.made_by.startswith("Model-made")
    for puzzle in FILE.puzzles:
        best, *others = puzzle.answers
        for other in others:
            lead = puzzle.chance(best) - puzzle.chance(other)
            # The stored error is rounded.
            assert lead - trials.ERRORS * (other.error - 5e-5) >= 0.05, puzzle.id


def test_no_sort_of_answer_is_right_in_over_three_fifths_of_a_kind():
    for kind in KINDS:
        sorts = Counter(each.answers[0].sort for each in FILE.puzzles if each.kind == kind)
        assert sorts.total() >= 20
        assert max(sorts.values()) <= 0.6 * sorts.total()


def test_ids_follow_from_the_question_alone():
    ids = [id_of(each.kind, each.record, each.seat, each.rival_limit) for each in FILE.puzzles]
    assert ids == [each.id for each in FILE.puzzles] == sorted(set(ids))


@pytest.mark.parametrize(("lead", "least", "most"), [(0, 0, 0), (0.05, 0, 25), (0.2, 900, 1000)])
def test_the_confirmation_seldom_passes_a_lead_of_only_five_points(lead, least, most):
    puzzle = next(each for each in FILE.puzzles if each.kind == "jail")
    coins = Coins(0.4 + lead, 0.4)
    passed = sum(trials.confirmed(coins, puzzle, str(seed)) is not None for seed in range(1000))
    assert least <= passed <= most


def test_balancing_drops_the_least_clear_of_the_common_answer():
    def offer(sort, wins):
        answers = [Answer(sort, (), wins), Answer("other", (), 0)]
        return replace(FILE.puzzles[0], id=f"{sort}{wins}", answers=answers, games=100)

    puzzles = [offer("reject", wins) for wins in range(10, 20)] + [offer("accept", 7)]
    kept = balanced([*puzzles, offer("accept", 8)])
    expected = ["accept7", "accept8", "reject17", "reject18", "reject19"]
    assert sorted(each.id for each in kept) == expected


def test_a_run_that_was_cut_off_ends_as_one_that_was_not(tmp_path):
    def mine(folder, games, seed="a"):
        found = Mine(tmp_path / folder, seed, shipped_model(), Coins(0.7, 0.3))
        list(found.dig(100, games))
        return found

    whole = mine("whole", 3)
    results = list(whole.confirm())
    mine("parts", 2)
    games = tmp_path / "parts" / "games.jsonl"
    games.write_bytes(games.read_bytes()[:-9])
    next(mine("parts", 3).confirm())
    parts = mine("parts", 3)
    assert list(parts.confirm()) == results[1:]
    assert games.read_bytes() == (tmp_path / "whole" / "games.jsonl").read_bytes()
    assert parts.puzzles() == whole.puzzles()
    assert len(results) > 2
    with pytest.raises(BadPuzzles, match="was mined with the seed 'a'"):
        mine("parts", 3, "b")


def test_rollouts_play_on_from_each_answer_and_find_a_wrong_one():
    """Seat 0 has nine hotels against a rival with nothing, so it wins unless it resigns."""
    deeds = {str(d): {"owner": 0, "level": 5} for d in (16, 18, 19, 21, 23, 24, 26, 27, 29)}
    position = {"turn": 0, "players": [{}, {"cash": 0, "at": 12}], "deeds": deeds}
    record = Record(1, [{"name": "1"}, {"name": "2"}], position=position)
    answers = [Answer("resign", (a.Resign(0),)), Answer("play", ())]
    rollouts = Rollouts(PlainRuntime(), shipped_model())
    (checked,) = check(rollouts, [Puzzle("x", "offer", record, 0, answers)], 1, 3, "")
    assert (checked.lead, checked.kept) == (-1, False)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (to_bytes(FILE.puzzles[:3], 0)[:-20], "it is damaged"),
        (b"{}", "it is damaged"),
        (gzip.compress(b'{"format": 2}'), "of format 1, not 2"),
    ],
    ids=["cut", "plain", "later"],
)
def test_a_bad_file_is_named_with_its_fault(tmp_path, data, cause):
    (tmp_path / "bad").write_bytes(data)
    with pytest.raises(BadPuzzles, match=f"bad: .*{cause}"):
        read_puzzles(tmp_path / "bad")


def test_the_command_says_that_a_file_is_missing(tmp_path):
    done = passgo("puzzles", "check", tmp_path / "none")
    assert (done.returncode, "none: No such file" in done.stderr) == (2, True)
