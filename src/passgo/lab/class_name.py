"""A user's class by its name: `module:Class`, or `module:Class(ARGUMENTS)` with literal values."""

import ast
import importlib
import sys
from pathlib import Path
from typing import Any


class BadPlayer(ValueError):
    """A name that stands for no player."""


def without_arguments(name: str) -> str:
    return name.partition("(")[0].strip()


def find_class(name: str) -> type[Any]:
    """The class, in the current folder or installed. Raises `BadPlayer`."""
    name = without_arguments(name)
    module, _, attribute = name.partition(":")
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    try:
        found: Any = getattr(importlib.import_module(module), attribute)
    except Exception as error:
        raise BadPlayer(f"cannot load {name}: {type(error).__name__}: {error}") from None
    if not isinstance(found, type) or not callable(getattr(found, "decide", None)):
        raise BadPlayer(f"{name} is not a class with a decide(table, seat) method")
    return found


def read_arguments(name: str) -> tuple[list[Any], dict[str, Any]]:
    """The positional and named arguments. No code is run. Raises `BadPlayer`.

    >>> read_arguments("bots:Haggler('orange', markup=1.5)")
    (['orange'], {'markup': 1.5})
    """
    _, bracket, rest = name.partition("(")
    if not bracket:
        return [], {}
    try:
        call = ast.parse(f"Class({rest}", mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise _unreadable(name, getattr(error, "msg", "they are not Python")) from None
    if not (isinstance(call, ast.Call) and isinstance(call.func, ast.Name)):
        raise _unreadable(name, "nothing may follow the closing bracket")
    named: dict[str, Any] = {}
    for keyword in call.keywords:
        if keyword.arg is None:
            raise _unreadable(name, "write each as NAME=VALUE, without **")
        if keyword.arg in named:
            raise _unreadable(name, f"{keyword.arg} is given twice")
        named[keyword.arg] = _literal(name, keyword.value)
    return [_literal(name, value) for value in call.args], named


def _literal(name: str, value: ast.expr) -> Any:
    try:
        return ast.literal_eval(value)
    except (ValueError, TypeError, RecursionError):
        # A shell takes away one pair of quotes, so this is the usual slip.
        hint = "Text needs quotes, and the whole name needs another pair for the shell"
        what = value.id if isinstance(value, ast.Name) else "one"
        cause = f"{what} is not a number, text, True, False, None, or a list or dict of those"
        raise _unreadable(name, f"{cause}. {hint}") from None


def _unreadable(name: str, cause: str) -> BadPlayer:
    return BadPlayer(f"cannot read the arguments of {name}: {cause}")


def make_bot(name: str) -> Any:
    """A new one of the class, with its own copy of the arguments. Raises `BadPlayer`."""
    positional, named = read_arguments(name)
    kind = find_class(name)
    try:
        return kind(*positional, **named)
    except (Exception, SystemExit) as error:
        raise BadPlayer(f"cannot make a {name}: {type(error).__name__}: {error}") from None
