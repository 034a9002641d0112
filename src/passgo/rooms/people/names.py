"""Room codes, generated names, and the checks on what people type."""

import hashlib
import itertools
import random
import re
import unicodedata
from collections.abc import Collection

from passgo.rooms.people.lookalike_names import look_alike, visible
from passgo.rooms.state import CommandError
from passgo.text.people_names import DEFAULT_LANGUAGE, made_up_name, reserved_names
from passgo.text.phrase import phrase

LONGEST_NAME = 24
LONGEST_TITLE = 60
LONGEST_CHAT = 300

# No vowels, so no words; and nothing that looks like something else (0 and O, 1 and L, 5 and S).
CODE_LETTERS = "BCDFGHJKMNPQRTVWXZ2346789"
CODE_LENGTH = 6

_BOT_NAMES = ("Bolt", "Cog", "Dynamo", "Gizmo", "Pixel", "Rivet", "Sprocket", "Widget")


def new_code(entropy: random.Random) -> str:
    return "".join(entropy.choices(CODE_LETTERS, k=CODE_LENGTH))


def read_code(typed: str) -> str:
    """A code as people type it.

    >>> read_code(" bcd-f gh ")
    'BCDFGH'
    """
    return re.sub(r"[\s-]", "", unicodedata.normalize("NFKC", typed)).upper()


def is_code(text: str) -> bool:
    return len(text) == CODE_LENGTH and all(letter in CODE_LETTERS for letter in text)


def hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def generated_name(person: str, language: str = DEFAULT_LANGUAGE) -> str:
    # A second hash, so that the name says nothing about the stored one.
    return made_up_name(language, random.Random(hashed(person)))


def bot_name(taken: Collection[str]) -> str:
    free = (name for name in _BOT_NAMES if not is_taken(name, taken))
    return next(free, None) or distinct_name(_BOT_NAMES[0], taken)


def is_taken(name: str, taken: Collection[str]) -> bool:
    return _is_reserved(name) or any(look_alike(name, other) for other in taken)


def require_free(name: str, taken: Collection[str] = ()) -> None:
    if is_taken(name, taken):
        raise CommandError(phrase("room.name.bank" if _is_reserved(name) else "room.name.taken"))


def _is_reserved(name: str) -> bool:
    """Accents, punctuation and emoji do not tell a name from the bank's."""
    letters = "".join(filter(str.isalnum, unicodedata.normalize("NFD", name)))
    return any(look_alike(form, each) for form in {name, letters} for each in reserved_names())


def distinct_name(name: str, taken: Collection[str]) -> str:
    """The name, with a number if it could be mistaken for another.

    >>> distinct_name("Ada", ["Bo"]), distinct_name("Ada", ["ADA", "Ada 2"])
    ('Ada', 'Ada 3')
    """
    numbered = (f"{name[: LONGEST_NAME - len(str(n)) - 1]} {n}" for n in itertools.count(2))
    return next(each for each in itertools.chain([name], numbered) if not is_taken(each, taken))


def read_name(typed: str) -> str:
    return _read_text(typed, "name", LONGEST_NAME)


def read_title(typed: str) -> str:
    """The name of an event."""
    return _read_text(typed, "name", LONGEST_TITLE)


def read_chat(typed: str) -> str:
    return _read_text(typed, "message", LONGEST_CHAT)


def _read_text(typed: str, what: str, longest: int) -> str:
    text = re.sub(r"[\t\n\r\u2028\u2029]+", " ", typed).strip()
    if len(text) > longest:
        raise CommandError(phrase(f"room.{what}.too_long", most=longest, count=len(text)))
    if any(unicodedata.category(char) == "Cc" for char in text):
        raise CommandError(phrase(f"room.{what}.control"))
    if all(unicodedata.category(char)[0] == "M" for char in visible(text)):
        raise CommandError(phrase(f"room.{what}.blank"))
    return text
