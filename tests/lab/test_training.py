"""`passgo train` and its parts"""

from collections import Counter
from pathlib import Path
from random import Random
from types import SimpleNamespace

import numpy as np
import pytest
from typer.testing import CliRunner

from passgo.bots.learned.features import FEATURES
from passgo.bots.learned.model import SHIPPED, Model
from passgo.bots.learned.network import forward
from passgo.cli import app
from passgo.lab.adversary import ADVERSARY_STYLES
from passgo.lab.simulator.runtime import CompiledRuntime, PlainRuntime
from passgo.lab.train import fitting
from passgo.lab.train.checkpoint import TrainingPlan
from passgo.lab.train.fitting import Learner, gradients
from passgo.lab.train.opponents import random_table
from passgo.lab.train.rounds import train
from passgo.lab.train.selfplay import LAMBDA, new_notebook, set_targets
from tests.engine.kit import player, start

TINY = TrainingPlan(seed="s", rounds=2, games=1)


@pytest.fixture(autouse=True)
def plain(monkeypatch):
    """Compiling takes longer than these few games do."""
    monkeypatch.setattr("passgo.lab.simulator.runtime.best_runtime", PlainRuntime)


def passgo_train(out, *more):
    flags = ["--seed", "s", "--rounds", "2", "--games", "1", "--jobs", "1", "--out", str(out)]
    return CliRunner().invoke(app, ["train", *flags, *more], catch_exceptions=False)


def stop_in_the_last_round(played):
    if played > 1:
        raise KeyboardInterrupt


def random_batch():
    random = np.random.default_rng(0)
    weights = {
        name: each + random.normal(0, 0.05, each.shape)
        for name, each in Learner.fresh(random).weights.items()
    }
    return weights, random.random((10, 2, 3, FEATURES)), random.dirichlet(np.ones(3), (10, 2))


def test_gradients_match_finite_differences(monkeypatch):
    monkeypatch.setattr(fitting, "SHARED", 0)
    (weights, seen, targets), random = random_batch(), np.random.default_rng(1)

    def loss(name, nudge):
        chances = forward(weights | {name: weights[name] + nudge}, seen.reshape(20, 3, -1)).chances
        return -(targets.reshape(20, 3) * np.log(chances)).sum() / 256

    for name, gradient in gradients(weights, seen, targets).items():
        nudge = random.normal(0, 1e-7, gradient.shape)
        rise = (loss(name, nudge) - loss(name, -nudge)) / 2
        assert (gradient * nudge).sum() == pytest.approx(rise, rel=1e-3, abs=0)


def test_luck_that_twins_share_teaches_less_than_a_difference_between_them():
    weights, seen, _ = random_batch()
    predicted = forward(weights, seen.reshape(20, 3, -1)).chances.reshape(10, 2, 3)
    luck = np.array([0.1, -0.1, 0])

    def lesson(first, second):
        return abs(gradients(weights, seen, predicted + np.array([first, second]))["direct"]).sum()

    assert lesson(luck, luck) < lesson(luck, -luck) / 2


def test_a_result_reaches_back_along_its_own_line_only():
    notes = new_notebook()
    notes.used[0], notes.following[:5] = 5, [2, 3, 4, -1, -1]
    notes.chances[:5, 0] = [0.1, 0.2, 0.3, 0.4, 1]
    set_targets(notes)
    assert notes.targets[:5, 0] == pytest.approx([LAMBDA + (1 - LAMBDA) * 0.3, 0.4, 1, 0.4, 1])


def test_the_luck_on_the_way_to_a_result_is_taken_out_of_it():
    notes = new_notebook()
    notes.used[0], notes.following[:3] = 3, [1, 2, -1]
    notes.chances[:3, 0], notes.luck[:3, 0] = [0.3, 0.5, 1], [0, 0.2, 0.5]
    set_targets(notes)
    assert notes.targets[:3, 0] == pytest.approx([0.3, 0.5, 1])


def test_the_pool_has_refusers_the_adversary_and_older_models():
    random, seen = Random(0), Counter()
    for _ in range(200):
        game = random_table(random, 3)
        seen.update(adversary=game.bots[0].style in ADVERSARY_STYLES.values(), shunned=game.shunned)
        seen.update(refuser=any(not bot.trades for bot in game.bots))
        seen.update(older=any(bot.model > 0 for bot in game.bots))
    assert min(seen.values()) >= 5


def test_compiled_training_learns_that_hotels_win_with_any_number_of_jobs(tmp_path):
    plan, table = TrainingPlan("s", 5, 150), start(player(100), player(owns="16=5 18=5 19=5")).table
    model = train(CompiledRuntime(), plan, tmp_path / "one")
    assert model.win_chances(table)[1] > 0.75
    assert train(CompiledRuntime(), plan, tmp_path / "two", 2).to_bytes() == model.to_bytes()


def test_a_stopped_run_goes_on_to_the_same_model(tmp_path):
    assert passgo_train(tmp_path / "whole").exit_code == 0
    with pytest.raises(KeyboardInterrupt):
        train(PlainRuntime(), TINY, tmp_path / "parts", on_games=stop_in_the_last_round)
    told = []
    resumed = train(PlainRuntime(), TINY, tmp_path / "parts", on_games=told.append)
    assert told == [1, 2]
    assert resumed.to_bytes() == Model.load(tmp_path / "whole").to_bytes()
    other = train(PlainRuntime(), TrainingPlan("other", 2, 1), tmp_path / "other")
    assert resumed.to_bytes() != other.to_bytes()


def test_checkpoints_of_another_run_or_damaged_ones_are_refused(tmp_path):
    out = tmp_path / "model"
    assert passgo_train(out, "--rounds", "1").exit_code == 0
    other = passgo_train(out)
    assert other.exit_code == 2
    assert "holds a run with --seed s --rounds 1 --games 1" in other.stderr
    (tmp_path / "model.checkpoints" / "checkpoint.safetensors").write_bytes(b"half")
    assert "checkpoint.safetensors is damaged" in passgo_train(out).stderr


def test_a_model_is_trained_further_from_where_it_stands(tmp_path):
    table = start(player(100), player(owns="16=5 18=5 19=5")).table
    assert passgo_train(tmp_path / "more", "--from", str(SHIPPED)).exit_code == 0
    further = Model.load(tmp_path / "more")
    assert further.to_bytes() != SHIPPED.read_bytes()
    assert further.win_chances(table)[1] > 0.9
    assert "and --from another model" in passgo_train(tmp_path / "more").stderr


@pytest.mark.parametrize(
    ("path", "cause"),
    [("tests/bots/released/0.1.safetensors", "is of format 1"), ("README.md", "is no model file")],
)
def test_a_model_that_cannot_be_trained_further_is_refused(tmp_path, path, cause):
    result = passgo_train(tmp_path / "more", "--from", str(Path(__file__).parents[2] / path))
    assert (result.exit_code, cause in result.stderr, list(tmp_path.iterdir())) == (2, True, [])


def test_a_place_that_cannot_be_written_is_an_error(tmp_path):
    (tmp_path / "file").touch()
    result = passgo_train(tmp_path / "file" / "model")
    assert (result.exit_code, "cannot write" in result.stderr) == (1, True)


def test_a_run_of_the_first_release_is_kept_and_a_new_one_begins(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("passgo.lab.train.checkpoint.model", SimpleNamespace(FORMAT=1))
        assert passgo_train(tmp_path / "model", "--rounds", "1").exit_code == 0
    before = {path: path.read_bytes() for path in tmp_path.glob("*/*")}
    assert passgo_train(tmp_path / "model").exit_code == 0
    assert {path: path.read_bytes() for path in before} == before
    assert len(list(tmp_path.glob("*/format-3/model-*"))) == 2
