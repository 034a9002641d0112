"""Compiling plain functions, and all that they call, without changing them for anyone else.

Each is copied with a namespace of its own, in which constant tables are arrays, other functions
are such copies, and a few helpers are replaced by faster stand-ins.
"""

import dis
import threading
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

import numba
import numpy as np
from numba.extending import register_jitable
from platformdirs import user_cache_path

from passgo.playout import deed_masks, fixed_lists, game
from passgo.playout.compiled import intrinsics
from passgo.playout.compiled.cache import cache_folder, digest_of
from passgo.playout.compiled.helper_pipeline import HelperPipeline

#: Plain functions, and what the compiled code calls in their place.
StandIns = Mapping[object, object]

_INTRINSICS: StandIns = {
    deed_masks.bits: intrinsics.bits,
    deed_masks.first_bit: intrinsics.first_bit,
    fixed_lists.overwrite: intrinsics.overwrite,
    game.copy_into: intrinsics.copy_into,
}
#: Nothing allocates, so no references need counting; nothing divides by zero.
_OPTIONS = {"_nrt": False, "error_model": "numpy"}
#: LLVM's flags for reordering sums of floats, which is faster and changes their last digits.
_LOOSE_SUMS = {"reassoc", "contract", "nsz", "nnan"}
#: Numba's cache folder is a global, which two threads must not change at once.
_SETTING_UP = threading.Lock()
_DIGEST = digest_of(Path(__file__).parents[2])


class Compiler:
    """Only functions of the `inexact_modules` may give other floats than they do in Python."""

    def __init__(
        self, stand_ins: StandIns | None = None, inexact_modules: Collection[str] = ()
    ) -> None:
        self._stand_ins = {**_INTRINSICS, **(stand_ins or {})}
        self._inexact_modules = inexact_modules
        self._kernels: dict[object, Any] = {}
        self._helpers: dict[object, Any] = {}

    def kernel(self, function: Callable[..., Any]) -> Any:
        """The machine code is made at the first call, and kept on disk until the source changes."""
        with _SETTING_UP:
            if function not in self._kernels:
                self._kernels[function] = _jit(self._copy(function))
            return self._kernels[function]

    def _copy(self, function: Any) -> FunctionType:
        code, known = function.__code__, function.__globals__
        names = {step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL"}
        used = {name: self._translate(known[name], code.co_names) for name in names & known.keys()}
        namespace = {"__name__": function.__module__, **used}
        return FunctionType(code, namespace, function.__name__, function.__defaults__)

    def _translate(self, value: Any, attributes: tuple[str, ...]) -> Any:
        if isinstance(value, ModuleType) and value.__name__.startswith("passgo"):
            module = ModuleType(value.__name__)
            for name in set(attributes) & set(vars(value)):
                setattr(module, name, self._translate(getattr(value, name), ()))
            return module
        if type(value) in (tuple, list):
            return np.array(value)
        if callable(value) and not isinstance(value, type):
            value = self._stand_ins.get(value, value)
            plain = getattr(value, "__wrapped__", value) if hasattr(value, "cache_info") else value
            if isinstance(plain, FunctionType):
                return self._helper(plain)
        return value

    def _helper(self, function: FunctionType) -> Any:
        if function not in self._helpers:
            fastmath = _LOOSE_SUMS if function.__module__ in self._inexact_modules else False
            # The rules are many small steps, and each call would cost more than its work.
            inline = function.__module__.startswith("passgo.playout.")
            register = register_jitable(
                pipeline_class=HelperPipeline,
                forceinline=inline,
                no_cpython_wrapper=True,
                no_cfunc_wrapper=True,
                fastmath=fastmath,
                **_OPTIONS,
            )
            self._helpers[function] = register(self._copy(function))
        return self._helpers[function]


def _jit(function: FunctionType) -> Any:
    usual = numba.config.CACHE_DIR
    base = Path(usual or user_cache_path("passgo", appauthor=False))
    # With no folder of our own, Numba would fail, or would keep stale code after a source change.
    folder = cache_folder(base, _DIGEST)
    numba.config.CACHE_DIR = str(folder) if folder else usual
    try:
        return numba.njit(function, cache=bool(folder), nogil=True, **_OPTIONS)
    finally:
        numba.config.CACHE_DIR = usual
