"""Compiling plain functions, and all that they call, without changing them for anyone else.

Each is copied with a namespace of its own, in which constant tables are arrays, other functions
are such copies, and a few helpers are the compiled stand-ins of `_STAND_INS`.
"""

import dis
import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

import numba
import numpy as np
from numba.extending import register_jitable
from platformdirs import user_cache_path

import passgo
from passgo.bots.learned import evaluator
from passgo.lab.simulator import bot_game
from passgo.lab.simulator import compiled_network as compiled_outlook
from passgo.playout import deed_masks
from passgo.playout.compiled import intrinsics
from passgo.playout.compiled.cache import cache_folder, digest_of

_STAND_INS: dict[object, object] = {
    deed_masks.bits: intrinsics.bits,
    deed_masks.first_bit: intrinsics.first_bit,
    bot_game.copy_into: intrinsics.copy_into,
    evaluator.begin: compiled_outlook.begin,
    evaluator.add_position: compiled_outlook.add_position,
    evaluator.add_payment: compiled_outlook.add_payment,
    evaluator.judge: compiled_outlook.judge,
}
#: Nothing allocates, so no references need counting; nothing divides by zero.
_OPTIONS = {"_nrt": False, "error_model": "numpy"}
#: Only the network may reorder its sums: the heuristics must decide exactly as live bots do.
_LOOSE_SUMS = {"reassoc", "contract", "nsz", "nnan"}
#: Numba's cache folder is a global, which two threads must not change at once.
_SETTING_UP = threading.Lock()
_DIGEST = digest_of(Path(passgo.__file__).parent)


def compile_kernel(function: Callable[..., Any]) -> Any:
    """The machine code is made at the first call, and kept on disk until the source changes."""
    with _SETTING_UP:
        return _kernel(function)


@cache
def _kernel(function: Callable[..., Any]) -> Any:
    usual = numba.config.CACHE_DIR
    base = Path(usual or user_cache_path("passgo", appauthor=False))
    # Without one Numba would fail, or keep the code where no change to the source outdates it.
    folder = cache_folder(base, _DIGEST)
    numba.config.CACHE_DIR = str(folder) if folder else usual
    try:
        return numba.njit(_copy(function), cache=bool(folder), nogil=True, **_OPTIONS)
    finally:
        numba.config.CACHE_DIR = usual


def _copy(function: Any) -> FunctionType:
    code, known = function.__code__, function.__globals__
    names = {step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL"}
    used = {name: _translate(known[name], code.co_names) for name in names & known.keys()}
    namespace = {"__name__": function.__module__, **used}
    return FunctionType(code, namespace, function.__name__, function.__defaults__)


def _translate(value: Any, attributes: tuple[str, ...]) -> Any:
    if isinstance(value, ModuleType) and value.__name__.startswith("passgo."):
        module = ModuleType(value.__name__)
        for name in set(attributes) & set(vars(value)):
            setattr(module, name, _translate(getattr(value, name), ()))
        return module
    if type(value) in (tuple, list):
        return np.array(value)
    if callable(value) and not isinstance(value, type):
        value = _STAND_INS.get(value, value)
        plain = getattr(value, "__wrapped__", value) if hasattr(value, "cache_info") else value
        if isinstance(plain, FunctionType):
            return _helper(plain)
    return value


@cache
def _helper(function: FunctionType) -> Any:
    loose = function.__module__ == compiled_outlook.__name__
    options = _OPTIONS | {"fastmath": _LOOSE_SUMS if loose else False}
    return register_jitable(no_cpython_wrapper=True, no_cfunc_wrapper=True, **options)(
        _copy(function)
    )
