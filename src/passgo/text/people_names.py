"""The names that the catalogues make up for new people, and those that nobody may have."""

import functools
import random
from collections.abc import Iterable
from importlib.resources import files

import msgspec

DEFAULT_LANGUAGE = "en"


@functools.cache
def _catalogues() -> dict[str, dict[str, str]]:
    """The `names.` messages of each language."""
    found = {}
    for file in files(__package__).joinpath("catalogues").iterdir():
        messages = msgspec.json.decode(file.read_bytes(), type=dict[str, str])
        names = {key: text for key, text in messages.items() if key.startswith("names.")}
        found[file.name.removesuffix(".json").lower()] = names
    return found


def best_language(tags: Iterable[str]) -> str:
    """The first that has a catalogue.

    >>> best_language(["it-IT", "fr-CA", "de"]), best_language(["*"])
    ('fr', 'en')
    """
    wanted = (form for tag in tags for form in (tag.lower(), tag.lower().partition("-")[0]))
    return next((tag for tag in wanted if tag in _catalogues()), DEFAULT_LANGUAGE)


def made_up_name(language: str, pick: random.Random) -> str:
    """An adjective and an animal.

    The animals are in groups, one for each gender, and an adjective has a form for each group.
    """
    words = _catalogues()[language]
    forms = pick.choice(words["names.adjectives"].split(", ")).split("/")
    groups = zip(forms, words["names.animals"].split(" / "), strict=True)
    pairs = [(form, animal) for form, group in groups for animal in group.split(", ")]
    adjective, animal = pick.choice(pairs)
    return words["names.pattern"].format(adjective=adjective, animal=animal)


@functools.cache
def reserved_names() -> frozenset[str]:
    """What the bank and the pot are called, in any language: each reader has their own."""
    lists = (words["names.reserved"] for words in _catalogues().values())
    return frozenset(name for names in lists for name in names.split(", "))
