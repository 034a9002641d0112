"""The trained model: each player's chance of winning from a position."""

import zlib
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from passgo.bots.learned.encoding import MORTGAGE_BREAKS_SET, SEATS, Encodings, encode, stacked
from passgo.bots.learned.features import Floats, by_survivors, features
from passgo.bots.learned.network import SHAPES, Weights, forward
from passgo.engine.table import Table

SHIPPED = Path(__file__).with_name("smartest.safetensors")
FORMAT = 2
#: Models of this format were trained on rents that ignore `mortgage_breaks_set`, and get those.
_FIRST_FORMAT = 1

_LARGEST_FILE = 1_000_000
_LARGEST_WEIGHT = 1000


class BadModel(Exception):
    """A model file that is missing, damaged or made for another release."""


class Model:
    def __init__(self, weights: Weights, file_format: int = FORMAT) -> None:
        self.weights = weights
        self.file_format = file_format

    @classmethod
    def load(cls, path: Path) -> "Model":
        """Raises `BadModel`."""
        try:
            return cls(*_read(path))
        except OSError as error:
            cause = (error.strerror or "it cannot be read").lower()
        except (SafetensorError, TypeError):
            cause = "it is damaged, or is no model file"
        except BadModel as error:
            cause = str(error)
        raise BadModel(f"{path}: {cause}")

    def to_bytes(self) -> bytes:
        # One key, since safetensors writes several in any order and a seed should give one file.
        return save(self.weights, {"passgo_model": f"{self.file_format} {_checksum(self.weights)}"})

    def win_chances(self, table: Table) -> list[float]:
        """For each seat. They add up to 1, and a player who is out has 0."""
        return self.win_chances_of([table])[0]

    def win_chances_of(self, tables: Iterable[Table]) -> list[list[float]]:
        """`win_chances` for many positions, at a small part of the cost.

        Each table is read as it comes, so a generator may yield one game's table again and again.
        """
        rows, seats = [], []
        for table in tables:
            rows.append(encode(table))
            seats.append(len(table.players))
        chances = self.judge(stacked(rows)).tolist()
        return [each[:count] for each, count in zip(chances, seats, strict=True)]

    def judge(self, encodings: Encodings) -> Floats:
        """The win chances by position and seat."""
        chances = np.zeros((len(encodings), SEATS), np.float32)
        for rows, seats in by_survivors(encodings):
            batch = encodings[rows]
            if self.file_format == _FIRST_FORMAT:
                batch[:, MORTGAGE_BREAKS_SET] = False
            seen = features(batch, seats)
            chances[rows[:, None], seats] = forward(self.weights, seen).chances
        return chances


def _checksum(weights: Weights) -> int:
    return zlib.crc32(b"".join(weights[name].tobytes() for name in SHAPES))


def _read(path: Path) -> tuple[Weights, int]:
    if path.stat().st_size > _LARGEST_FILE or not path.is_file():
        raise BadModel("it is no model file")
    with safe_open(path, "numpy") as file:
        found, _, checksum = (file.metadata() or {}).get("passgo_model", "").partition(" ")
        if not found.isdecimal():
            raise BadModel("it is not a model that passgo train made")
        if found not in (str(_FIRST_FORMAT), str(FORMAT)):
            known = f"{_FIRST_FORMAT} or {FORMAT}"
            raise BadModel(f"this release reads models of format {known}, not {found[:9]}")
        weights: Weights = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
    if (
        {name: each.shape for name, each in weights.items()} != SHAPES
        or checksum != str(_checksum(weights))
        or not all(
            each.dtype == np.float32 and (abs(each) < _LARGEST_WEIGHT).all()
            for each in weights.values()
        )
    ):
        raise BadModel("its weights are damaged")
    return weights, int(found)
