"""`passgo train` and its parts"""

from types import SimpleNamespace

import numpy as np
import pytest
from safetensors.numpy import load_file, save_file
from typer.testing import CliRunner

from passgo.bots.learned.encoding import MORTGAGE_BREAKS_SET
from passgo.bots.learned.features import by_survivors, features
from passgo.bots.learned.model import Model
from passgo.bots.learned.network import forward
from passgo.cli import app
from passgo.lab.train.checkpoint import Plan
from passgo.lab.train.fitting import Learner, fit, gradients, lambda_returns
from passgo.lab.train.rounds import train
from passgo.lab.train.selfplay import CUT, GOES_ON, play_games
from tests.engine.kit import player, start

TINY = Plan(seed="s", rounds=3, games=3)


def passgo_train(out, *more):
    flags = ["--seed", "s", "--rounds", "3", "--games", "3", "--jobs", "1", "--out", str(out)]
    return CliRunner().invoke(app, ["train", *flags, *more], catch_exceptions=False)


@pytest.fixture(scope="module")
def positions():
    return play_games([], [f"test:{number}" for number in range(40)])


def test_gradients_match_finite_differences(positions):
    random = np.random.default_rng(0)
    weights = {
        name: each + random.normal(0, 0.05, each.shape)
        for name, each in Learner.fresh(random).weights.items()
    }
    rows, seats = next(pair for pair in by_survivors(positions.encodings) if pair[1].shape[1] == 3)
    seen = features(positions.encodings[rows[:20]], seats[:20]).astype(float)
    targets = random.dirichlet(np.ones(3), 20)

    def loss(name, nudge):
        chances = forward(weights | {name: weights[name] + nudge}, seen).chances
        return -(targets * np.log(chances)).sum() / 256

    for name, gradient in gradients(weights, seen, targets).items():
        nudge = random.normal(0, 1e-7, gradient.shape)
        rise = (loss(name, nudge) - loss(name, -nudge)) / 2
        assert (gradient * nudge).sum() == pytest.approx(rise, rel=1e-3, abs=0)


def test_a_result_reaches_back_to_the_last_cut_and_no_further():
    chances = np.zeros((5, 8), np.float32)
    chances[:, 0] = [0.1, 0.2, 0.3, 0.4, 0.5]
    targets = lambda_returns(chances, np.array([GOES_ON, CUT, GOES_ON, GOES_ON, 0], np.int8))
    assert targets[:, 0] == pytest.approx([0.2, 0.2, 0.75 * 0.875 + 0.25 * 0.4, 0.875, 1])


def test_fitting_learns_that_hotels_win(positions):
    random = np.random.default_rng(0)
    learner = Learner.fresh(random)
    table = start(player(100), player(owns="16=5 18=5 19=5")).table
    assert Model(learner.weights).win_chances(table) == [0.5, 0.5]
    for _ in range(15):
        fit(learner, [positions], 2e-3, random)
    assert Model(learner.weights).win_chances(table)[1] > 0.75


def test_a_stopped_run_goes_on_to_the_same_model(tmp_path):
    def stop_in_the_last_round(played):
        if played > 6:
            raise KeyboardInterrupt

    assert passgo_train(tmp_path / "whole").exit_code == 0
    with pytest.raises(KeyboardInterrupt):
        train(TINY, tmp_path / "parts", on_games=stop_in_the_last_round)
    told = []
    resumed = train(TINY, tmp_path / "parts", on_games=told.append)
    assert told == [6, 9]
    assert resumed.to_bytes() == Model.load(tmp_path / "whole").to_bytes()
    assert resumed.to_bytes() != train(Plan("other", 3, 3), tmp_path / "other").to_bytes()


def test_checkpoints_of_another_run_or_damaged_ones_are_refused(tmp_path):
    out = tmp_path / "model"
    assert passgo_train(out, "--rounds", "1").exit_code == 0
    other = passgo_train(out)
    assert other.exit_code == 2
    assert "holds a run with --seed s --rounds 1 --games 3" in other.stderr
    (tmp_path / "model.checkpoints" / "checkpoint.safetensors").write_bytes(b"half")
    assert "checkpoint.safetensors is damaged" in passgo_train(out).stderr


def test_a_place_that_cannot_be_written_is_an_error(tmp_path):
    (tmp_path / "file").touch()
    result = passgo_train(tmp_path / "file" / "model")
    assert (result.exit_code, "cannot write" in result.stderr) == (1, True)


def test_a_run_of_the_first_release_goes_on(tmp_path, monkeypatch):
    def stop_in_the_last_round(played):
        if played > 6:
            raise KeyboardInterrupt

    monkeypatch.setattr("passgo.lab.train.checkpoint.model", SimpleNamespace(FORMAT=1))
    with pytest.raises(KeyboardInterrupt):
        train(TINY, tmp_path, on_games=stop_in_the_last_round)
    monkeypatch.undo()
    for path in tmp_path.glob("games-*"):
        games = load_file(path)
        save_file(games | {"sketches": games["sketches"][:, :MORTGAGE_BREAKS_SET].copy()}, path)
    told = []
    train(TINY, tmp_path, on_games=told.append)
    assert told == [6, 9]
