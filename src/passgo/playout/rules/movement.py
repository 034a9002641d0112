"""Moving a token, and what the space or its card does."""

from passgo.bots.learned.evaluator import Outlook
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
)
from passgo.engine.rules.cards import EFFECTS
from passgo.engine.table import PAR
from passgo.lab.simulator.bot_game import Playout
from passgo.lab.simulator.bot_play.auctions import put_up_for_sale
from passgo.lab.simulator.bot_play.payments import pay, pay_tax
from passgo.playout import log
from passgo.playout.deed_masks import bits
from passgo.playout.dice_and_decks import below, draw, put_under
from passgo.playout.table import AT_LARGE, BANK, PRICES, next_seat, printed_rent, worth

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


def throw(game: Playout, seat: int) -> tuple[int, int]:
    number = below(game.luck.streams[seat], 36)
    log.note(game, log.THROW, seat, number)
    return number // 6 + 1, number % 6 + 1


def lock_up(game: Playout, seat: int) -> None:
    game.table.at[seat], game.table.jail[seat] = JAIL, 0
    game.cut_short = True


def move(game: Playout, outlook: Outlook | None, seat: int, roll: int) -> None:
    table, steps, card = game.table, roll, _NO_CARD
    while True:
        to = table.at[seat] + steps
        if to >= SIZE:
            to -= SIZE
            table.cash[seat] += table.rules.landing_salary if to == GO else table.rules.salary
            table.first_lap[seat] = False
        table.at[seat] = to
        if _TYPE_AT[to] > _CHEST:
            break
        card, steps = _draw_card(game, outlook, seat, _TYPE_AT[to])
        if not steps:
            return
    if PRICES[to]:
        if table.owner[to] == BANK:
            put_up_for_sale(game, outlook, seat, to)
        elif table.owner[to] != seat and not table.mortgaged >> to & 1:
            _charge_rent(game, outlook, seat, roll, card)
    elif _TYPE_AT[to] == _TAX:
        amount = _TAXES[to]
        if to == INCOME_TAX and table.rules.percent_tax:
            amount = (2 * worth(table, seat) - table.cash[seat] + 9) // 10
        pay_tax(game, outlook, seat, amount)
    elif _TYPE_AT[to] == _TO_JAIL:
        lock_up(game, seat)
    elif _TYPE_AT[to] == _PARKING and table.rules.pot:
        table.cash[seat] += table.pot
        table.pot = 0


def _charge_rent(game: Playout, outlook: Outlook | None, seat: int, roll: int, card: int) -> None:
    table = game.table
    deed = table.at[seat]
    owner = table.owner[deed]
    if not table.rules.jail_rent and table.jail[owner] != AT_LARGE:
        return
    if card == _UTILITY:
        first, second = throw(game, seat)
        rent = UTILITY_FACTORS[-1] * (first + second)
    else:
        rent = printed_rent(table, deed, roll) * (2 if card == _RAILROAD else 1)
    if table.rules.ask_rent:
        log.note(game, log.CLAIM, owner, 0)
    pay(game, outlook, seat, owner, rent * table.rent_percent // PAR)


def _draw_card(game: Playout, outlook: Outlook | None, seat: int, deck: int) -> tuple[int, int]:
    """The card's kind, and the steps that it leaves the token to walk."""
    table, pile, at = game.table, game.luck.piles[deck], game.table.at[seat]
    card = draw(pile)
    kind, number = _CARDS[deck][card][0], _CARDS[deck][card][1]
    if kind == _KEPT:
        table.cards[seat] |= 1 << deck
        return kind, 0
    put_under(pile, card)
    if kind == _ADVANCE:
        return kind, (number - at) % SIZE
    if kind <= _BACK:
        ahead = _TO_RAILROAD[at] if kind == _RAILROAD else _TO_UTILITY[at]
        return kind, -number if kind == _BACK else ahead
    if kind == _JAILED:
        lock_up(game, seat)
    elif kind == _COLLECT:
        table.cash[seat] += number
    elif kind == _PAY:
        pay(game, outlook, seat, BANK, number)
    elif kind == _REPAIRS:
        total = 0
        for street in bits(table.sets[seat]):
            level = table.level[street]
            total += _CARDS[deck][card][2] if level == HOTEL else number * level
        pay(game, outlook, seat, BANK, total)
    else:
        other = next_seat(table, seat)
        while other != seat and table.seats_in >> seat & 1:
            if kind == _PAY_EACH:
                pay(game, outlook, seat, other, number)
            else:
                pay(game, outlook, other, seat, number)
            other = next_seat(table, other)
    return kind, 0
