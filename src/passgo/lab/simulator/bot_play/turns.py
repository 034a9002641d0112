"""A bot's turn, in two halves: first its throws and deals, and then its building."""

from passgo.bots import policy
from passgo.bots.heuristic import jail
from passgo.bots.learned.evaluator import Outlook
from passgo.bots.memory import refresh_memory
from passgo.lab.simulator.bot_game import BotGame, note_moves
from passgo.lab.simulator.bot_play.auctions import contest_last_piece, put_up_for_sale
from passgo.lab.simulator.bot_play.deals import make_deals
from passgo.lab.simulator.bot_play.payments import pay, pay_tax
from passgo.playout import log
from passgo.playout.deed_masks import bits
from passgo.playout.flat_table import AT_LARGE, next_seat, rivals_of
from passgo.playout.rules import movement
from passgo.playout.rules.buildings import took_last_piece
from passgo.playout.rules.turns import pass_turn, pay_fine, roll, use_card


def play_half_turn(game: BotGame, outlook: Outlook | None) -> None:
    if game.table.thrown:
        end_turn(game, outlook)
        return
    while not game.table.thrown and game.table.playing > 1:
        prepare_throw(game, outlook)
        play_throw(game, outlook)


def end_turn(game: BotGame, outlook: Outlook | None) -> None:
    if not game.cut_short:
        _develop(game, outlook, game.table.turn)
        log.note(game, log.END_TURN, game.table.turn, 0)
    pass_turn(game)


def play_throw(game: BotGame, outlook: Outlook | None) -> None:
    """The turn's last throw is followed by the bot's deals."""
    table, seat = game.table, game.table.turn
    roll_and_move(game, outlook, seat)
    if game.cut_short or not table.seats_in >> seat & 1:
        game.cut_short = table.thrown = True
    elif table.thrown and table.playing > 1:
        open_managing(game, outlook)


def open_managing(game: BotGame, outlook: Outlook | None) -> None:
    bot = game.bots[game.table.turn]
    bot.managed = True
    refresh_memory(bot.memory, game.table)
    make_deals(game, outlook, bot.seat)


def prepare_throw(game: BotGame, outlook: Outlook | None) -> None:
    """What a bot does before it throws."""
    table, seat = game.table, game.table.turn
    bot = game.bots[seat]
    while not bot.managed or table.jail[seat] != AT_LARGE:
        refresh_memory(bot.memory, table)
        make_deals(game, outlook, seat)
        _develop(game, outlook, seat)
        way = jail.SHELTER if table.jail[seat] == AT_LARGE else policy.way_out(table, bot, outlook)
        if way == jail.USE_CARD:
            use_card(game, seat)
        elif way == jail.PAY_FINE:
            pay_fine(game, seat)
        else:
            return


def roll_and_move(game: BotGame, outlook: Outlook | None, seat: int) -> None:
    steps, fine = roll(game, seat)
    if not steps or (fine and not pay_tax(game, outlook, seat, fine)):
        return
    table = game.table
    due, payee, amount = movement.move(game, seat, steps)
    if due == movement.FOR_SALE:
        put_up_for_sale(game, outlook, seat, table.at[seat])
    elif due == movement.PAYMENT:
        pay(game, outlook, seat, payee, amount)
    elif due == movement.TAX:
        pay_tax(game, outlook, seat, amount)
    elif due != movement.NOTHING:
        _settle_with_each(game, outlook, seat, amount, due == movement.PAY_EACH)


def _settle_with_each(
    game: BotGame, outlook: Outlook | None, seat: int, amount: int, pays: bool
) -> None:
    """The payments are made in turn, but all are owed from the start, which limits deals."""
    table = game.table
    for other in bits(rivals_of(table, seat)):
        table.owed[seat if pays else other] += amount
    other = next_seat(table, seat)
    while other != seat and table.seats_in >> seat & 1:
        payer, payee = (seat, other) if pays else (other, seat)
        table.owed[payer] -= amount
        pay(game, outlook, payer, payee, amount)
        other = next_seat(table, other)
    for each in range(table.seats):
        table.owed[each] = 0


def _develop(game: BotGame, outlook: Outlook | None, seat: int) -> None:
    table = game.table
    while table.sets[seat] or table.held[seat] & table.mortgaged:
        policy.develop(table, game.bots[seat], outlook)
        if not table.moved:
            return
        if took_last_piece(table):
            contest_last_piece(game, seat)
        else:
            note_moves(game, seat)


def play_until(game: BotGame, outlook: Outlook | None, last_turn: int) -> None:
    """Stops when someone has won, or as the turn after `last_turn` begins."""
    while game.table.playing > 1 and game.table.turns <= last_turn:
        play_half_turn(game, outlook)
