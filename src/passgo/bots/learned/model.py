"""The trained model: each player's chance of winning from a position."""

import zlib
from collections.abc import Iterable
from functools import cached_property
from itertools import groupby
from pathlib import Path

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from passgo.bots.learned.evaluator import FeatureOutlook, Outlook
from passgo.bots.learned.features import FEATURES
from passgo.bots.learned.format_1.evaluator import EncodingOutlook
from passgo.bots.learned.format_1.features import FEATURES as FIRST_FEATURES
from passgo.bots.learned.network import Weights, shapes
from passgo.engine.decisions import Bill
from passgo.engine.table import Table
from passgo.playout.flat_table import BANK, FlatTable, flatten, next_seat
from passgo.playout.rules.payments import pay_or_go_out

SHIPPED = Path(__file__).with_name("smartest.safetensors")
FORMAT = 3
SHAPES = shapes(FEATURES)
_SHAPES_BY_FORMAT = {"1": shapes(FIRST_FEATURES), str(FORMAT): SHAPES}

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

    @cached_property
    def checksum(self) -> int:
        return _checksum(self.weights)

    def win_chances(self, table: Table) -> list[float]:
        """For each seat. They add up to 1, and a player who is out has 0."""
        return self.win_chances_of([table])[0]

    def win_chances_of(self, tables: Iterable[Table]) -> list[list[float]]:
        """`win_chances` for many positions, at a part of the cost.

        Each table is read as it comes, so a generator may yield one game's table again and again.
        """
        return self.flat_chances(with_debts_paid(flatten(table), table) for table in tables)

    def flat_chances(self, tables: Iterable[FlatTable]) -> list[list[float]]:
        """For positions with no open debt."""
        chances: list[list[float]] = []
        for (seats, _), run in groupby(tables, lambda t: (t.seats, t.seats_in)):
            outlook = self.outlook()
            for table in run:
                outlook.add(table)
            outlook.judge()
            chances += [each[:seats] for each in outlook.chances]
        return chances

    def outlook(self) -> Outlook:
        if self.file_format == FORMAT:
            return FeatureOutlook(self.weights)
        return EncodingOutlook(self.weights)


def with_debts_paid(flat: FlatTable, table: Table) -> FlatTable:
    """Pay on `flat` what is owed at `table`. A player who cannot pay goes out."""
    debts = [(b.seat, b.payee, b.amount) for b in reversed(table.stack) if type(b) is Bill]
    for payer, payee, amount in debts + [(c.payer, c.owner, c.amount) for c in table.claims]:
        creditor = payee if isinstance(payee, int) else BANK
        flat.owed[payer] = 0
        if not flat.seats_in >> payer & 1 or not (
            creditor == BANK or flat.seats_in >> creditor & 1
        ):
            continue
        pay_or_go_out(flat, payer, creditor, amount)
        if flat.turn == payer and not flat.seats_in >> payer & 1:
            flat.turn, flat.thrown = next_seat(flat, payer), False
    return flat


def _checksum(weights: Weights) -> int:
    return zlib.crc32(b"".join(weights[name].tobytes() for name in SHAPES))


def _read(path: Path) -> tuple[Weights, int]:
    if path.stat().st_size > _LARGEST_FILE or not path.is_file():
        raise BadModel("it is no model file")
    with safe_open(path, "numpy") as file:
        found, _, checksum = (file.metadata() or {}).get("passgo_model", "").partition(" ")
        if not found.isdecimal():
            raise BadModel("it is not a model that passgo train made")
        if found not in _SHAPES_BY_FORMAT:
            raise BadModel(f"this release reads models of formats 1 and {FORMAT}, not {found[:9]}")
        weights: Weights = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
    if (
        {name: each.shape for name, each in weights.items()} != _SHAPES_BY_FORMAT[found]
        or checksum != str(_checksum(weights))
        or not all(
            each.dtype == np.float32 and (abs(each) < _LARGEST_WEIGHT).all()
            for each in weights.values()
        )
    ):
        raise BadModel("its weights are damaged")
    return weights, int(found)
