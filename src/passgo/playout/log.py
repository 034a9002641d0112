"""What happened in a simulated game: noted as numbers, and read back as the engine's actions."""

from collections.abc import Callable, Iterable, Iterator

from passgo.engine import actions as a
from passgo.engine.dice_and_decks import THROWS, Throw
from passgo.playout.actions import action_of, terms_of
from passgo.playout.game import LOG_SIZE, FlatGame
from passgo.playout.rules.deals import Swap

_PLAIN: tuple[Callable[[int], a.Action], ...] = (
    a.Roll, a.EndTurn, a.PayFine, a.UseCard, a.Buy, a.Decline, a.Pass, a.Claim, a.Reject,
    a.Bankrupt, a.Inflate,
)  # fmt: skip
ROLL, END_TURN, PAY_FINE, USE_CARD, BUY, DECLINE, PASS, CLAIM, REJECT, BANKRUPT, INFLATE = range(11)
#: These have a number. A bid's is its amount times 64, plus its street if it has one.
THROW, MOVE, BID, ACCEPT, OFFER, COUNTER = range(11, 17)


def note(game: FlatGame, kind: int, seat: int, number: int) -> None:
    if game.logging:
        _write(game, number << 8 | kind << 3 | seat)


def note_terms(game: FlatGame, kind: int, seat: int, swap: Swap, cash: int, lifts: int) -> None:
    if game.logging:
        note(game, kind, seat, lifts)
        for number in (swap.other, swap.take, swap.give, cash):
            _write(game, number)


def _write(game: FlatGame, number: int) -> None:
    if game.logged < LOG_SIZE:
        game.log[game.logged] = number
    game.logged += 1


def read(entries: Iterable[int]) -> Iterator[a.Action | Throw]:
    numbers = map(int, entries)
    for entry in numbers:
        seat, kind, number = entry & 7, entry >> 3 & 31, entry >> 8
        if kind < len(_PLAIN):
            yield _PLAIN[kind](seat)
        elif kind == THROW:
            yield THROWS[number]
        elif kind == MOVE:
            yield action_of(seat, number)
        elif kind == BID:
            amount, street = divmod(number, 64)
            yield a.Bid(seat, amount, street) if street else a.Bid(seat, amount)
        else:
            swap = Swap(next(numbers), next(numbers), next(numbers))
            give, take, lift = terms_of(swap, next(numbers), number)
            if kind == OFFER:
                yield a.Offer(seat, swap.other, give, take, lift)
            else:
                yield a.Accept(seat, lift) if kind == ACCEPT else a.Counter(seat, give, take, lift)
