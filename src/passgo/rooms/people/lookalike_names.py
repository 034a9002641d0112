"""Whether two names could be mistaken for each other, by Unicode's confusables (UTS 39)."""

import functools
import re
import unicodedata

from confusable_homoglyphs.utils import load

#: Letters, marks and symbols that draw nothing: fillers, the blank Braille cell and variation
#: selectors. Spaces and format characters are found by their category.
_BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0\U0001d159"
    "\U000e0000-\U000e0fff]"
)
#: These can show a name's letters in another order.
_REORDERING = re.compile("[\u061c\u200f\u202a-\u202e\u2066-\u2069]")


def visible(text: str) -> str:
    kinds = ((char, unicodedata.category(char)) for char in _BLANK.sub("", text))
    return "".join(char for char, kind in kinds if kind != "Cf" and kind[0] != "Z")


def look_alike(one: str, other: str) -> bool:
    """Case, spacing and the script of a letter make no difference. Accents do.

    >>> look_alike("Ian", "lan"), look_alike("Bo", "\\u0412\\u043e"), look_alike("Zoe", "Zo\\xeb")
    (True, True, False)
    """
    ones, others = _shapes(one), _shapes(other)
    if _REORDERING.search(one + other):
        return any(sorted(a) == sorted(b) for a in ones for b in others)
    return not ones.isdisjoint(others)


@functools.lru_cache(maxsize=4096)
def _shapes(name: str) -> frozenset[str]:
    """As typed and in lower case, since "I" looks like "l" but reads as "i"."""
    forms = (visible(name), visible(unicodedata.normalize("NFKC", name)))
    cased = (each for form in forms for each in (form, form.casefold()))
    return frozenset(_skeleton(_skeleton(form).casefold()) for form in cased)


def _skeleton(text: str) -> str:
    return unicodedata.normalize("NFD", unicodedata.normalize("NFD", text).translate(_prototypes()))


@functools.cache
def _prototypes() -> dict[int, str]:
    """The library lists each pair both ways. A group's prototype is the one with most partners."""
    partners = {
        visible(char): [visible(each["c"]) for each in found]
        for char, found in load("confusables.json").items()
    }

    def rank(text: str) -> tuple[int, int, str]:
        return -len(partners.get(text, ())), -len(text), text

    return {
        ord(char): min([char, *others], key=rank)
        for char, others in partners.items()
        if len(char) == 1
    }
