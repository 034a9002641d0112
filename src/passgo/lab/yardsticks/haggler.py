"""`haggler`: Smartest with a model of its own, which pays no more than a rival would take."""

from functools import cache
from pathlib import Path

from passgo.bots.bot import Bot, Choice
from passgo.bots.bot_context import BotContext, context_of
from passgo.bots.learned.evaluator import FeatureOutlook
from passgo.bots.learned.features import HAGGLER, KIND_FEATURES
from passgo.bots.learned.model import FORMAT, Model
from passgo.bots.learned.network import Weights
from passgo.bots.profiles import Level
from passgo.engine.table import Table
from passgo.lab.yardsticks.haggler_styles import HAGGLER_STYLES, KINDS
from passgo.lab.yardsticks.haggling import next_haggle
from passgo.playout.flat_table import SEATS, FlatTable, flatten

#: It stays as it is when Smartest gets a new one.
OWN_MODEL = Path(__file__).with_name("haggler.safetensors")


@cache
def own_model() -> Model:
    return Model.load(OWN_MODEL)


def models_beside(model: Model | None) -> tuple[Weights, Weights]:
    """Smartest's, made blind to the kinds of player that a haggler is told, and then its own."""
    theirs = dict((model if model and model.file_format == FORMAT else own_model()).weights)
    for name in ("first", "direct"):
        theirs[name] = theirs[name].copy()
        theirs[name][KIND_FEATURES] = 0
    return theirs, own_model().weights


class Haggler(Bot):
    """It takes every rival for a Balanced bot of one `level`, and Smartest to use `model`."""

    def __init__(self, seat: int, level: Level, model: Model | None) -> None:
        style, self._models = HAGGLER_STYLES[level], FeatureOutlook(*models_beside(model))
        self._seat_with(BotContext(seat, style, style, model=1), self._models)
        self._rivals = [context_of(other, level, judged=True) for other in range(SEATS)]
        self._kinds = [HAGGLER if other == seat else KINDS[level] for other in range(SEATS)]

    def _flatten(self, table: Table) -> FlatTable:
        flat = flatten(table)
        flat.kinds = self._kinds.copy()
        return flat

    def _offer(self, table: Table, flat: FlatTable) -> list[Choice]:
        swap, cash = next_haggle(flat, self._context, self._rivals, self._models)
        return self._trader.put_forward(table, flat, swap, cash)
