"""The trained model: each player's chance of winning from a position."""

from pathlib import Path

from passgo.engine.table import Table

SHIPPED = Path(__file__).with_name("smartest.safetensors")


class BadModel(Exception):
    """A model file that is missing, damaged or made for another release."""


class Model:
    @classmethod
    def load(cls, path: Path) -> "Model":
        """Raises `BadModel`."""
        cause = "it is not a model that this release reads" if path.exists() else "no such file"
        raise BadModel(f"cannot use the model {path}: {cause}")

    def win_chances(self, table: Table) -> list[float]:
        """Each seat's share of the assets."""
        assets = [0 if p.out else 1 + table.assets(s) for s, p in enumerate(table.players)]
        return [each / sum(assets) for each in assets]
