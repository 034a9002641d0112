"""A training run's folder: each round's model, and the state to go on from."""

from pathlib import Path

import msgspec
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from passgo.bots.learned import model
from passgo.bots.learned.model import SHAPES, BadModel, Model
from passgo.lab.train.fitting import Learner

FORMAT = 1


class BadCheckpoint(Exception):
    """A folder that this run cannot go on from."""


class TrainingPlan(msgspec.Struct, frozen=True):
    """All that decides which model a run makes."""

    seed: str
    rounds: int
    #: In each round.
    games: int
    #: A digest of the model that it starts from, if any.
    start: str = ""


class _State(msgspec.Struct):
    format: int
    model_format: int
    plan: TrainingPlan
    rounds_done: int


class Checkpoints:
    """Reading raises `BadCheckpoint`, and writing `OSError`."""

    def __init__(self, folder: Path, plan: TrainingPlan) -> None:
        self._folder = folder
        self._plan = plan

    @property
    def _latest(self) -> Path:
        return self._folder / "checkpoint.safetensors"

    def resume(self) -> tuple[int, Learner] | None:
        """The rounds done and the learner after them, if any were."""
        if not self._latest.exists():
            return None
        try:
            with safe_open(self._latest, "numpy") as file:
                state = msgspec.json.decode((file.metadata() or {})["passgo_training"], type=_State)
                if state.model_format < model.FORMAT:
                    # Its network saw other features. Its models still play, so they are kept.
                    self._folder /= f"format-{model.FORMAT}"
                    return self.resume()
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
            start = "--from another model" if plan.start else "no --from"
            flags += f" and {start}" if plan.start != self._plan.start else ""
            raise BadCheckpoint(f"{self._folder} holds a run with {flags}")

    def model(self, number: int) -> Model:
        try:
            return Model.load(self._model_path(number))
        except BadModel as error:
            raise BadCheckpoint(f"cannot use {error}") from None

    def save_learner(self, number: int, learner: Learner) -> None:
        """Close a round."""
        write_whole(self._model_path(number), Model(learner.weights).to_bytes())
        state = msgspec.json.encode(_State(FORMAT, model.FORMAT, self._plan, number))
        arrays = {f"{p}.{n}": each[n] for p, each in learner._asdict().items() for n in SHAPES}
        write_whole(self._latest, save(arrays, {"passgo_training": state.decode()}))

    def _model_path(self, number: int) -> Path:
        return self._folder / f"model-{number:04}.safetensors"


def write_whole(path: Path, data: bytes) -> None:
    """A run that is killed leaves the old file or the new one, never a part."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.part")
    draft.write_bytes(data)
    draft.replace(path)
