"""Quick dice and decks. The sums stay within 63 bits, so that Python and Numba agree on them."""

import msgspec

from passgo.engine.board import DECKS
from passgo.playout.fixed_lists import filled, several
from passgo.playout.flat_table import SEATS

_LOW = 0xFFFFFFFF
DECK_SIZE = len(DECKS["chance"])


class Stream(msgspec.Struct):
    """Chris Doty-Humphrey's generator sfc32."""

    a: int = 0
    b: int = 0
    c: int = 0
    counter: int = 0


class FlatPile(msgspec.Struct):
    """A ring of `size` cards from `top`. Each is an index into its deck in `DECKS`."""

    cards: list[int] = filled(DECK_SIZE)
    top: int = 0
    size: int = DECK_SIZE
    #: So many cards from the top have never been drawn, so their order is not known.
    unseen: int = DECK_SIZE


class FlatLuck(msgspec.Struct):
    #: Each seat has dice of its own, so two games of one seed stay alike for longer. The last
    #: stream is for all else.
    streams: list[Stream] = several(SEATS + 1, Stream)
    piles: list[FlatPile] = several(len(DECKS), FlatPile)


def below(stream: Stream, count: int) -> int:
    drawn = stream.a + stream.b + stream.counter & _LOW
    stream.counter = stream.counter + 1 & _LOW
    stream.a = stream.b ^ stream.b >> 9
    stream.b = stream.c + (stream.c << 3) & _LOW
    stream.c = (stream.c << 21 | stream.c >> 11) + drawn & _LOW
    return drawn * count >> 32


def fraction(stream: Stream) -> float:
    return below(stream, 1 << 30) / (1 << 30)


def start_stream(stream: Stream, seed: int, number: int, purpose: int) -> None:
    """`seed` has up to 56 bits."""
    stream.a, stream.b, stream.c = number & _LOW, seed & _LOW, (seed >> 32) << 8 | purpose
    stream.counter = 1
    for _ in range(15):
        below(stream, 1)


def refresh(luck: FlatLuck, seats: int, seed: int, number: int) -> None:
    """Dice for game `number` of a seed, and the unseen cards shuffled."""
    for seat in range(seats):
        start_stream(luck.streams[seat], seed, number, seat)
    stream = luck.streams[SEATS]
    start_stream(stream, seed, number, SEATS)
    for deck in range(2):
        cards = luck.piles[deck].cards
        for last in range(luck.piles[deck].unseen - 1, 0, -1):
            other = below(stream, last + 1)
            cards[last], cards[other] = cards[other], cards[last]


def draw(pile: FlatPile) -> int:
    card = pile.cards[pile.top]
    pile.top = (pile.top + 1) % DECK_SIZE
    pile.size -= 1
    return card


def put_under(pile: FlatPile, card: int) -> None:
    pile.cards[(pile.top + pile.size) % DECK_SIZE] = card
    pile.size += 1
