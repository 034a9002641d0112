"""A user's class by its name: `module:Class`, or `module:Class(ARGUMENTS)` with literal values."""

import ast
import functools
import importlib.util
import sys
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any, cast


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
        found: Any = getattr(_module_with(module, attribute), attribute)
    except Exception as error:
        raise BadPlayer(f"cannot load {name}: {type(error).__name__}: {error}") from None
    if not _is_bot(found):
        raise BadPlayer(f"{name} is not a class with a decide(table, seat) method")
    return cast("type[Any]", found)


def _is_bot(found: object) -> bool:
    return isinstance(found, type) and callable(getattr(found, "decide", None))


def _module_with(module: str, attribute: str) -> ModuleType:
    """A file here may share its name with a module of Python's or a library, as random.py does."""
    imported, own = importlib.import_module(module), Path(f"{module}.py").absolute()
    if _is_bot(getattr(imported, attribute, None)) or not own.is_file():
        return imported
    if getattr(imported, "__file__", None) == str(own):
        return imported
    return _load_beside(own)


@functools.cache
def _load_beside(file: Path) -> ModuleType:
    """Under another name, since all other code must still get the library."""
    name = f"_own_{file.stem}"
    loader = SourceFileLoader(name, str(file))
    spec = ModuleSpec(name, loader, origin=str(file))
    spec.has_location = True
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    loader.exec_module(module)
    return module


def source_of(module: str) -> str | None:
    """The file of a module in the current folder or installed. None of its code is run."""
    spec = PathFinder.find_spec(module, [*sys.path, str(Path.cwd())])
    return spec.origin if spec else None


def is_defined(name: str) -> bool:
    """Whether the module's source has a class of that name. None of its code is run."""
    module, _, attribute = name.partition(":")
    if not (attribute and (source := source_of(module))):
        return False
    try:
        statements = ast.parse(Path(source).read_bytes()).body
    except (OSError, SyntaxError, ValueError):
        return False
    return any(isinstance(each, ast.ClassDef) and each.name == attribute for each in statements)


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
