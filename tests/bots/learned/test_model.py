"""The model's file, and the win chances that it gives."""

from itertools import islice
from pathlib import Path

import numpy as np
import pytest
from safetensors.numpy import save

from passgo.bots.bot import Bot
from passgo.bots.learned.features import Survey, survey
from passgo.bots.learned.model import SHIPPED, BadModel, Model
from passgo.engine.actions import Bankrupt, Roll
from passgo.engine.game import Game
from passgo.engine.rules.rent import rent_of
from passgo.lab import referee
from passgo.playout.flat_table import flatten
from passgo.playout.landing_odds import MEAN_THROW, VISITS
from tests.bots.kit import first_model, shipped, tables_of
from tests.engine.kit import OUT, player, start

INCOME_COLUMN = 3
FIRST_CHANCES = [0.080475, 0.919313, 0.000211]


def chances(*players, **keys):
    return shipped().win_chances(start(*players, **keys).table)


def test_the_shipped_model_is_small_and_saves_as_it_loaded():
    assert SHIPPED.stat().st_size < 1_000_000
    assert shipped().to_bytes() == SHIPPED.read_bytes()


@pytest.mark.parametrize("count", range(2, 9))
def test_a_new_game_is_about_even(count):
    found = shipped().win_chances(Game(count).table)
    assert sum(found) == pytest.approx(1)
    assert found == pytest.approx([1 / count] * count, abs=0.08)


def test_seat_numbers_and_empty_seats_make_no_difference():
    rich, poor, plain = player(owns="16=2 18=2 19=2"), player(200, owns="5m"), player(at=31)
    first, second, third = chances(rich, poor, plain)
    assert chances(plain, OUT, rich, poor, turn=2) == pytest.approx([third, 0, first, second])


def test_cash_deeds_sets_and_houses_each_raise_the_chance():
    steps = [(500, ""), (900, ""), (900, "16 21 31"), (900, "16 18 19"), (900, "16=3 18=3 19=3")]
    found = [chances(player(c, owns=o), player(owns="5 6 39"), player())[0] for c, o in steps]
    assert found == sorted(set(found))
    assert found[0] < 0.2
    assert found[-1] > 0.7


def test_a_debt_counts_before_it_is_paid_and_the_winner_has_it_all():
    game = start(player(900, at=36), player(0, owns="37=5 39=5"), dice=[(1, 2)])
    game.apply(Roll(0))
    assert shipped().win_chances(game.table)[0] < 0.02
    game.apply(Bankrupt(0))
    assert shipped().win_chances(game.table) == [0, 1]


def test_huge_sums_still_give_chances():
    found = chances(player(10**9), player(0), pot=10**9, go_salary=10_000, free_parking="pot")
    assert found[0] > found[1] >= 0
    assert sum(found) == pytest.approx(1)


def test_a_batch_gives_what_each_position_does():
    tables = [Game(count, seed="batch").table for count in (4, 2, 8, 2)]
    for table, found in zip(tables, shipped().win_chances_of(tables), strict=True):
        assert found == pytest.approx(shipped().win_chances(table), abs=1e-5)
    assert shipped().win_chances_of([]) == []


@pytest.mark.parametrize("breaks", [True, False])
@pytest.mark.parametrize("owns", ["37 39", "37m 39", "39", "16=3 18=3 19=4", "5 15m 25", "12 28m"])
def test_the_features_have_the_rents_that_the_engine_charges(owns, breaks):
    table = start(player(owns=owns), player(), mortgage_breaks_set=breaks).table
    income = sum(VISITS[deed] * rent_of(table, deed, MEAN_THROW) for deed in table.deeds_of(0))
    assert survey(flatten(table), 0, Survey())[INCOME_COLUMN] == pytest.approx(income / 100)


@pytest.mark.parametrize("count", [2, 4])
def test_more_cash_is_never_worse_by_much(count):
    """Or a haggler could find a price at which the bot would rather pay."""
    for table in islice(tables_of(count, seed="cash"), 0, 400, 8):
        seat, richer = table.turn, table.copy()
        richer.players[seat].cash += 100
        before, after = shipped().win_chances_of([table, richer])
        assert after[seat] > before[seat] - 0.002


@pytest.mark.parametrize(
    ("keys", "helps_the_owner"),
    [({"inflation_from": 1}, True), ({"go_salary": 0}, False), ({"go_salary": 1000}, True)],
)
def test_it_knows_who_gains_by_a_setting(keys, helps_the_owner):
    table = (player(600, owns="5 15 25 11 13 14 21 31"), player(3000, owns="6 39"))
    assert (chances(*table, **keys)[0] > chances(*table)[0]) == helps_the_owner


def test_a_model_of_format_1_gives_the_chances_that_it_gave_in_release_0_1():
    game = start(player(700, owns="37m 39 5 16"), player(at=21, owns="6=3 8=3 9=2"), player(90))
    assert first_model().file_format == 1
    assert first_model().win_chances(game.table) == pytest.approx(FIRST_CHANCES, abs=1e-5)


def test_the_model_of_release_0_2_gives_the_chances_that_it_gave_then():
    model = Model.load(Path(__file__).parents[1] / "released" / "0.2.safetensors")
    game = start(player(900, owns="1 3 5"), player(400, owns="16=2 18=2 19=2"), player(owns="39"))
    assert model.file_format == 3
    assert model.win_chances(game.table) == pytest.approx([0.093254, 0.771606, 0.13514], abs=1e-5)


def test_a_model_of_format_1_still_beats_easy():
    games = [Game(2, seed=f"first:{number}") for number in range(12)]
    for game in games:
        referee.play(game, [Bot(0, "smartest", model=first_model()), Bot(1, "easy")])
    assert sum(game.table.winner == 0 for game in games) >= 8


def altered(**changes):
    return Model(shipped().weights | changes).to_bytes()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda good: None, "no such file"),
        (lambda good: b"", "damaged"),
        (lambda good: b"not a model at all", "damaged"),
        (lambda good: good[: len(good) // 2], "damaged"),
        (lambda good: good[:-5] + bytes([good[-5] ^ 1]) + good[-4:], "weights are damaged"),
        (lambda good: good + bytes(1_000_000), "no model file"),
        (lambda good: good.replace(b'"passgo_model":"3', b'"passgo_model":"7'), "1 and 3, not 7"),
        (lambda good: Model(first_model().weights, 2).to_bytes(), "1 and 3, not 2"),
        (lambda good: save({"first": np.zeros(3)}), "not a model that passgo train made"),
        (lambda good: Model(first_model().weights).to_bytes(), "weights are damaged"),
        (lambda good: altered(score=np.zeros(3, np.float32)), "weights are damaged"),
        (lambda good: altered(score=shipped().weights["score"] * np.nan), "weights are damaged"),
    ],
)
def test_a_bad_file_is_named_with_its_fault(tmp_path, make, cause):
    path = tmp_path / "my model"
    if (data := make(SHIPPED.read_bytes())) is not None:
        path.write_bytes(data)
    with pytest.raises(BadModel, match=f"my model: .*{cause}"):
        Model.load(path)


def test_a_folder_is_no_model(tmp_path):
    with pytest.raises(BadModel, match="no model file"):
        Model.load(tmp_path)
