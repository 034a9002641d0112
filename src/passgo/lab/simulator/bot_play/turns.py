"""A turn in two halves: throws and deals, and then building. And whole games."""

from passgo.bots import policy
from passgo.bots.heuristic import jail
from passgo.bots.heuristic.building import took_last_piece
from passgo.bots.learned.evaluator import Outlook
from passgo.bots.memory import wake
from passgo.engine.board import JAIL_FINE
from passgo.engine.table import MOST_PERCENT, PAR
from passgo.lab.simulator.bot_game import Playout
from passgo.lab.simulator.bot_play.auctions import contest_last_piece
from passgo.lab.simulator.bot_play.deals import make_deals
from passgo.lab.simulator.bot_play.payments import JAIL_CARDS, pay_tax
from passgo.playout import log
from passgo.playout.deed_masks import first_bit
from passgo.playout.dice_and_decks import put_under
from passgo.playout.rules.movement import lock_up, move, throw
from passgo.playout.table import AT_LARGE, next_seat

_DOUBLES_TO_JAIL = _MOST_MISSES = 3


def play_half_turn(game: Playout, outlook: Outlook | None) -> None:
    table = game.table
    seat = table.turn
    if table.thrown:
        if not game.cut_short:
            _develop(game, outlook, seat)
            log.note(game, log.END_TURN, seat, 0)
        _pass_on(game)
        return
    while not table.thrown and table.playing > 1:
        _prepare(game, outlook, seat)
        _roll(game, outlook, seat)
        if game.cut_short or not table.seats_in >> seat & 1:
            game.cut_short = table.thrown = True
    if table.playing > 1 and not game.cut_short:
        open_managing(game, outlook)


def open_managing(game: Playout, outlook: Outlook | None) -> None:
    bot = game.bots[game.table.turn]
    bot.managed = True
    wake(bot.memory, game.table)
    make_deals(game, outlook, bot.seat)


def _prepare(game: Playout, outlook: Outlook | None, seat: int) -> None:
    """What a bot does before it throws."""
    table, bot = game.table, game.bots[seat]
    while not bot.managed or table.jail[seat] != AT_LARGE:
        wake(bot.memory, table)
        make_deals(game, outlook, seat)
        _develop(game, outlook, seat)
        way = jail.SHELTER if table.jail[seat] == AT_LARGE else jail.way_out(table, bot)
        if way == jail.USE_CARD:
            log.note(game, log.USE_CARD, seat, 0)
            deck = first_bit(table.cards[seat])
            table.cards[seat] -= 1 << deck
            put_under(game.luck.piles[deck], JAIL_CARDS[deck])
        elif way == jail.PAY_FINE:
            log.note(game, log.PAY_FINE, seat, 0)
            pay_tax(game, outlook, seat, JAIL_FINE)
        else:
            return
        table.jail[seat] = AT_LARGE


def _roll(game: Playout, outlook: Outlook | None, seat: int) -> None:
    table = game.table
    log.note(game, log.ROLL, seat, 0)
    first, second = throw(game, seat)
    if first + second == 2:
        table.cash[seat] += table.rules.snake_eyes
    if table.jail[seat] != AT_LARGE:
        table.thrown = True
        table.jail[seat] += 1
        if first != second and table.jail[seat] < _MOST_MISSES:
            return
        table.jail[seat] = AT_LARGE
        if first != second and not pay_tax(game, outlook, seat, JAIL_FINE):
            return
    elif first != second:
        table.thrown = True
    else:
        game.doubles += 1
        if game.doubles == _DOUBLES_TO_JAIL:
            lock_up(game, seat)
            return
    move(game, outlook, seat, first + second)


def _develop(game: Playout, outlook: Outlook | None, seat: int) -> None:
    table = game.table
    while table.sets[seat] or table.held[seat] & table.mortgaged:
        policy.develop(table, game.bots[seat], outlook)
        if not table.moved:
            return
        if took_last_piece(table):
            contest_last_piece(game, seat)
        else:
            log.note_moves(game, seat)


def _pass_on(game: Playout) -> None:
    table = game.table
    table.turn, table.turns = next_seat(table, table.turn), table.turns + 1
    table.thrown = game.cut_short = False
    game.doubles = 0
    if table.rent_percent > PAR or 0 < table.rules.inflation_from <= table.turns:
        _raise_rents(game)


def _raise_rents(game: Playout) -> None:
    percent = game.table.rent_percent
    game.table.rent_percent = min(percent + (percent + 9) // 10, MOST_PERCENT)


def play_until(game: Playout, outlook: Outlook | None, last_turn: int) -> None:
    """Stops when someone has won, or as the turn after `last_turn` begins."""
    while game.table.playing > 1 and game.table.turns <= last_turn:
        play_half_turn(game, outlook)


def inflate(game: Playout) -> None:
    if game.table.rent_percent == PAR:
        log.note(game, log.INFLATE, game.table.turn, 0)
        _raise_rents(game)
