"""Running the simulator: as machine code if Numba is installed, and else as plain Python."""

import hashlib
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import Any, TypeVar, cast

import msgspec

from passgo.bots.learned.evaluator import FeatureOutlook, Outlook
from passgo.bots.learned.network import Weights

Kernel = TypeVar("Kernel", bound=Callable[..., Any])
State = TypeVar("State", bound=msgspec.Struct)


class PlainRuntime:
    def kernel(self, function: Kernel) -> Kernel:
        return function

    def load(self, state: State) -> State:
        """The state in the form that kernels take, with the same fields."""
        return state

    def outlook(self, models: Sequence[Weights]) -> Outlook:
        return FeatureOutlook(*models)


class CompiledRuntime(PlainRuntime):
    def kernel(self, function: Kernel) -> Kernel:
        from passgo.lab.simulator.compiled_network import COMPILER

        return cast("Kernel", COMPILER.kernel(function))

    def load(self, state: State) -> State:
        from passgo.playout.compiled.numpy_records import as_record

        return cast("State", as_record(state))

    def outlook(self, models: Sequence[Weights]) -> Outlook:
        from passgo.lab.simulator.compiled_network import outlook_record

        return cast("Outlook", outlook_record(models))


def best_runtime() -> PlainRuntime:
    try:
        # An installed Numba still refuses to load beside a NumPy that is too new for it.
        import_module("numba")
    except ImportError:
        return PlainRuntime()
    return CompiledRuntime()


def seed_of(text: str) -> int:
    return int.from_bytes(hashlib.sha256(text.encode()).digest()[:7])
