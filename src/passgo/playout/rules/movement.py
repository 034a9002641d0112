"""Moving a token, and what the space or its card does."""

from passgo.engine.board import (
    DECKS,
    GO,
    HOTEL,
    INCOME_TAX,
    JAIL,
    SETS,
    SIZE,
    SPACES,
    UTILITY_FACTORS,
    tenth,
)
from passgo.engine.rules.cards import EFFECTS
from passgo.playout import log
from passgo.playout.deed_masks import bits
from passgo.playout.dice_and_decks import below, draw, put_under
from passgo.playout.flat_table import BANK, PRICES, worth
from passgo.playout.game import FlatGame
from passgo.playout.rules.rent import inflated, is_waived, printed_rent

#: What a move leaves to be done, since it may need a player's choice.
NOTHING, FOR_SALE, PAYMENT, TAX, PAY_EACH, COLLECT_EACH = range(6)
#: One of those, the payee of a `PAYMENT`, and the amount.
Due = tuple[int, int, int]

_TYPES = ("chance", "chest", "tax", "go_to_jail", "free_parking")
_CHANCE, _CHEST, _TAX, _TO_JAIL, _PARKING = range(len(_TYPES))
_TYPE_AT = tuple(_TYPES.index(s.type) if s.type in _TYPES else len(_TYPES) for s in SPACES)
_TAXES = tuple(space.amount for space in SPACES)

_KINDS = (
    "advance", "next_railroad", "next_utility", "back", "go_to_jail", "jail_card", "collect",
    "pay", "pay_each", "collect_each", "repairs",
)  # fmt: skip
_ADVANCE, _RAILROAD, _UTILITY, _BACK, _JAILED, _KEPT, _COLLECT, _PAY, _PAY_EACH = range(9)
_COLLECT_EACH, _REPAIRS, _NO_CARD = range(9, 12)
#: By deck and card: its kind and two numbers.
_CARDS = tuple(
    tuple((_KINDS.index(EFFECTS[card][0]), *EFFECTS[card][1], 0, 0)[:3] for card in cards)
    for cards in DECKS.values()
)
_TO_RAILROAD, _TO_UTILITY = (
    tuple(min((deed - at) % SIZE for deed in SETS[name]) for at in range(SIZE))
    for name in ("railroad", "utility")
)


def throw(game: FlatGame, seat: int) -> tuple[int, int]:
    number = below(game.luck.streams[seat], 36)
    log.note(game, log.THROW, seat, number)
    return number // 6 + 1, number % 6 + 1


def lock_up(game: FlatGame, seat: int) -> None:
    game.table.at[seat], game.table.jail[seat] = JAIL, 0
    game.cut_short = True


def move(game: FlatGame, seat: int, roll: int) -> Due:
    """Move by a roll, and on by any cards that the token meets."""
    table, steps, kind = game.table, roll, _NO_CARD
    while True:
        to = table.at[seat] + steps
        if to >= SIZE:
            to -= SIZE
            table.cash[seat] += table.rules.landing_salary if to == GO else table.rules.salary
            table.first_lap[seat] = False
        table.at[seat] = to
        deck = _TYPE_AT[to]
        if deck > _CHEST:
            return _land(game, seat, roll, kind)
        card = draw(game.luck.piles[deck])
        kind = _CARDS[deck][card][0]
        if kind != _KEPT:
            put_under(game.luck.piles[deck], card)
        if kind > _BACK:
            return _obey_card(game, seat, deck, card)
        steps = _card_steps(to, kind, _CARDS[deck][card][1])


def _land(game: FlatGame, seat: int, roll: int, card_kind: int) -> Due:
    table = game.table
    at = table.at[seat]
    if PRICES[at]:
        owner = table.owner[at]
        if owner == BANK:
            return NOTHING if table.first_lap[seat] else FOR_SALE, BANK, PRICES[at]
        if owner != seat and not table.mortgaged >> at & 1 and not is_waived(table, owner):
            return PAYMENT, owner, _charge_rent(game, seat, roll, card_kind)
    elif at == INCOME_TAX and table.rules.percent_tax:
        return TAX, BANK, tenth(2 * worth(table, seat) - table.cash[seat])
    elif _TYPE_AT[at] == _TAX:
        return TAX, BANK, _TAXES[at]
    elif _TYPE_AT[at] == _TO_JAIL:
        lock_up(game, seat)
    elif _TYPE_AT[at] == _PARKING and table.rules.pot:
        table.cash[seat] += table.pot
        table.pot = 0
    return NOTHING, BANK, 0


def _charge_rent(game: FlatGame, seat: int, roll: int, card_kind: int) -> int:
    table = game.table
    deed = table.at[seat]
    if card_kind == _UTILITY:
        first, second = throw(game, seat)
        rent = UTILITY_FACTORS[-1] * (first + second)
    else:
        rent = printed_rent(table, deed, roll) * (2 if card_kind == _RAILROAD else 1)
    if table.rules.ask_rent:
        log.note(game, log.CLAIM, table.owner[deed], 0)
    return inflated(table, rent)


def _card_steps(at: int, kind: int, number: int) -> int:
    if kind == _ADVANCE:
        return (number - at) % SIZE
    if kind == _BACK:
        return -number
    return _TO_RAILROAD[at] if kind == _RAILROAD else _TO_UTILITY[at]


def _obey_card(game: FlatGame, seat: int, deck: int, card: int) -> Due:
    """For a card that does not walk the token."""
    table, kind, number = game.table, _CARDS[deck][card][0], _CARDS[deck][card][1]
    if kind == _KEPT:
        table.cards[seat] |= 1 << deck
    elif kind == _JAILED:
        lock_up(game, seat)
    elif kind == _COLLECT:
        table.cash[seat] += number
    elif kind == _PAY:
        return PAYMENT, BANK, number
    elif kind == _REPAIRS:
        total = 0
        for street in bits(table.sets[seat]):
            level = table.level[street]
            total += _CARDS[deck][card][2] if level == HOTEL else number * level
        return PAYMENT, BANK, total
    else:
        return PAY_EACH if kind == _PAY_EACH else COLLECT_EACH, BANK, number
    return NOTHING, BANK, 0
