"""A training run's folder: each round's games and model, and the state to go on from."""

from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import load_file, save

from passgo.bots.learned import model
from passgo.bots.learned.encoding import WIDTH
from passgo.bots.learned.model import BadModel, Model
from passgo.bots.learned.network import SHAPES
from passgo.lab.train.fitting import Learner
from passgo.lab.train.selfplay import Positions

FORMAT = 1


class BadCheckpoint(Exception):
    """A folder that this run cannot go on from."""


class Plan(msgspec.Struct, frozen=True):
    """All that decides which model a run makes."""

    seed: str
    rounds: int
    #: In each round.
    games: int


class _State(msgspec.Struct):
    format: int
    model_format: int
    plan: Plan
    rounds_done: int


class Checkpoints:
    """Reading raises `BadCheckpoint`, and writing `OSError`."""

    def __init__(self, folder: Path, plan: Plan) -> None:
        self._folder = folder
        self._plan = plan
        self._latest = folder / "checkpoint.safetensors"

    def resume(self) -> tuple[int, Learner] | None:
        """The rounds done and the learner after them, if any were."""
        if not self._latest.exists():
            return None
        try:
            with safe_open(self._latest, "numpy") as file:
                state = msgspec.json.decode((file.metadata() or {})["passgo_training"], type=_State)
                self._check(state)
                parts = ({n: file.get_tensor(f"{p}.{n}") for n in SHAPES} for p in Learner._fields)
                return state.rounds_done, Learner(*parts)
        except (SafetensorError, OSError, KeyError, msgspec.DecodeError):
            raise BadCheckpoint(f"{self._latest} is damaged") from None

    def _check(self, state: _State) -> None:
        if state.format != FORMAT or state.model_format > model.FORMAT:
            raise BadCheckpoint(f"{self._folder} holds a run of a later release")
        if (plan := state.plan) != self._plan:
            flags = f"--seed {plan.seed} --rounds {plan.rounds} --games {plan.games}"
            raise BadCheckpoint(f"{self._folder} holds a run with {flags}")

    def games(self, number: int) -> Positions:
        path = self._path("games", number)
        try:
            arrays = load_file(path)
            # Release 0.1 stored fewer columns. Zero is what it assumed of the later ones.
            missing = max(0, WIDTH - arrays["sketches"].shape[1])
            return Positions(np.pad(arrays["sketches"], ((0, 0), (0, missing))), arrays["ends"])
        except (SafetensorError, OSError, KeyError):
            raise BadCheckpoint(f"{path} is missing or damaged") from None

    def model(self, number: int) -> Model:
        try:
            return Model.load(self._path("model", number))
        except BadModel as error:
            raise BadCheckpoint(f"cannot use {error}") from None

    def save_games(self, number: int, positions: Positions) -> None:
        metadata = {"passgo_games": str(FORMAT)}
        arrays: dict[str, Any] = {"sketches": positions.encodings, "ends": positions.ends}
        write_whole(self._path("games", number), save(arrays, metadata))

    def save_learner(self, number: int, learner: Learner) -> None:
        """Close a round."""
        write_whole(self._path("model", number), Model(learner.weights).to_bytes())
        state = msgspec.json.encode(_State(FORMAT, model.FORMAT, self._plan, number))
        arrays = {f"{p}.{n}": each[n] for p, each in learner._asdict().items() for n in SHAPES}
        write_whole(self._latest, save(arrays, {"passgo_training": state.decode()}))

    def _path(self, kind: str, number: int) -> Path:
        return self._folder / f"{kind}-{number:04}.safetensors"


def write_whole(path: Path, data: bytes) -> None:
    """A run that is killed leaves the old file or the new one, never a part."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.part")
    draft.write_bytes(data)
    draft.replace(path)
