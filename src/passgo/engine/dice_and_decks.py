"""The secret half of a game: its seed, coming dice and decks. docs/fair-dice.md has the method."""

import hashlib
import hmac
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, count
from typing import TypeVar

import msgspec

from passgo.engine.board import DECKS, DEEDS, Deck

Card = TypeVar("Card")
Throw = tuple[int, int]
JAIL_CARD = "jail_card"

# 36**32 is under 2**166, so the base-36 digits of a 256-bit hash are fair to 1 part in 2**90.
_THROWS_PER_HASH = 32
_SHA256_BLOCK = 64
THROWS = tuple((first, second) for first in range(1, 7) for second in range(1, 7))


@lru_cache(maxsize=64)
def _key(seed: str) -> bytes:
    """Hash a long seed once, as HMAC would otherwise do for every block."""
    key = seed.encode()
    return hashlib.sha256(key).digest() if len(key) > _SHA256_BLOCK else key


def _hash(seed: str, label: str) -> int:
    return int.from_bytes(hmac.digest(_key(seed), label.encode(), "sha256"), "big")


# Room for every game on a busy server.
@lru_cache(maxsize=4096)
def _block(seed: str, index: int) -> tuple[Throw, ...]:
    number = _hash(seed, f"dice:{index}")
    throws = []
    for _ in range(_THROWS_PER_HASH):
        number, digit = divmod(number, 36)
        throws.append(THROWS[digit])
    return tuple(throws)


def seeded_throw(seed: str, index: int) -> Throw:
    """A game's throw number `index`, counted from 0."""
    return _block(seed, index // _THROWS_PER_HASH)[index % _THROWS_PER_HASH]


def seeded_throws(seed: str) -> Iterator[Throw]:
    """All of a game's throws, without end."""
    return chain.from_iterable(_block(seed, index) for index in count())


def shuffled(seed: str, deck: Deck) -> list[str]:
    """A whole deck, top card first."""
    return _shuffle(seed, deck, DECKS[deck])


def shuffled_deeds(seed: str, on_top: Sequence[int] = ()) -> tuple[int, ...]:
    """Every deed, in the order of the deal (H1)."""
    return (*on_top, *(deed for deed in _shuffle(seed, "deal", DEEDS) if deed not in on_top))


def _shuffle(seed: str, label: str, unshuffled: Sequence[Card]) -> list[Card]:
    number = _hash(seed, label)
    rest = list(unshuffled)
    cards = []
    while rest:
        number, pick = divmod(number, len(rest))
        cards.append(rest.pop(pick))
    return cards


class Pile(msgspec.Struct):
    """One deck as it was dealt and as it lies now, top card first."""

    dealt: tuple[str, ...]
    cards: tuple[str, ...]
    draws: int = 0

    @classmethod
    def deal(cls, seed: str, deck: Deck, on_top: Sequence[str], *, card_held: bool) -> "Pile":
        rest = shuffled(seed, deck)
        for card in (*on_top, JAIL_CARD) if card_held else on_top:
            rest.remove(card)
        cards = (*on_top, *rest)
        return cls(cards, cards)

    def draw(self) -> str:
        card = self.cards[0]
        self.cards = self.cards[1:] if card == JAIL_CARD else (*self.cards[1:], card)
        self.draws += 1
        return card

    def return_jail_card(self) -> None:
        self.cards = (*self.cards, JAIL_CARD)


class Luck(msgspec.Struct):
    seed: str
    #: Throws that stand in for the seed's first ones.
    given: tuple[Throw, ...]
    piles: dict[Deck, Pile]
    thrown: int = 0
    #: Every deed as shuffled, if the game had a deal.
    deal: tuple[int, ...] = ()

    def copy(self) -> "Luck":
        piles = {deck: msgspec.structs.replace(pile) for deck, pile in self.piles.items()}
        return Luck(self.seed, self.given, piles, self.thrown, self.deal)

    def throw(self) -> Throw:
        index = self.thrown
        self.thrown = index + 1
        if self.given and index < len(self.given):
            return self.given[index]
        return _block(self.seed, index // _THROWS_PER_HASH)[index % _THROWS_PER_HASH]

    def throws_so_far(self) -> list[Throw]:
        seeded = (seeded_throw(self.seed, n) for n in range(len(self.given), self.thrown))
        return [*self.given[: self.thrown], *seeded]
