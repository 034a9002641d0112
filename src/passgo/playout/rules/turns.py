"""Rolling, leaving jail and passing the turn."""

from passgo.engine.board import JAIL_FINE, tenth
from passgo.engine.rules.jail import MOST_MISSES
from passgo.engine.rules.throws import DOUBLES_TO_JAIL
from passgo.engine.table import MOST_PERCENT, PAR
from passgo.playout import log
from passgo.playout.deed_masks import first_bit
from passgo.playout.dice_and_decks import put_under
from passgo.playout.flat_table import AT_LARGE, FlatTable, next_seat
from passgo.playout.game import FlatGame
from passgo.playout.rules.movement import lock_up, throw
from passgo.playout.rules.payments import JAIL_CARDS, add_to_pot


def roll(game: FlatGame, seat: int) -> tuple[int, int]:
    """The steps to `move`, if any, and the fine that must be paid first."""
    log.note(game, log.ROLL, seat, 0)
    first, second = throw(game, seat)
    return obey_dice(game, seat, first, second)


def obey_dice(game: FlatGame, seat: int, first: int, second: int) -> tuple[int, int]:
    """As `roll`, for dice that are given."""
    table = game.table
    if first + second == 2:
        table.cash[seat] += table.rules.snake_eyes
    if table.jail[seat] != AT_LARGE:
        table.thrown = True
        table.jail[seat] += 1
        if first != second and table.jail[seat] < MOST_MISSES:
            return 0, 0
        table.jail[seat] = AT_LARGE
        return first + second, JAIL_FINE if first != second else 0
    if first != second:
        table.thrown = True
    else:
        game.doubles += 1
        if game.doubles == DOUBLES_TO_JAIL:
            lock_up(game, seat)
            return 0, 0
    return first + second, 0


def spend_jail_card(table: FlatTable, seat: int) -> int:
    """Returns the card's deck."""
    deck = first_bit(table.cards[seat])
    table.cards[seat] -= 1 << deck
    return deck


def use_card(game: FlatGame, seat: int) -> None:
    log.note(game, log.USE_CARD, seat, 0)
    deck = spend_jail_card(game.table, seat)
    put_under(game.luck.piles[deck], JAIL_CARDS[deck])
    game.table.jail[seat] = AT_LARGE


def pay_fine(game: FlatGame, seat: int) -> None:
    """The player must have the cash."""
    log.note(game, log.PAY_FINE, seat, 0)
    game.table.cash[seat] -= JAIL_FINE
    add_to_pot(game.table, JAIL_FINE)
    game.table.jail[seat] = AT_LARGE


def pass_turn(game: FlatGame) -> None:
    table = game.table
    table.turn, table.turns = next_seat(table, table.turn), table.turns + 1
    table.thrown = game.cut_short = False
    game.doubles = 0
    if table.rent_percent > PAR or 0 < table.rules.inflation_from <= table.turns:
        _raise_rents(table)


def inflate(game: FlatGame) -> None:
    if game.table.rent_percent == PAR:
        log.note(game, log.INFLATE, game.table.turn, 0)
        _raise_rents(game.table)


def _raise_rents(table: FlatTable) -> None:
    table.rent_percent = min(table.rent_percent + tenth(table.rent_percent), MOST_PERCENT)
