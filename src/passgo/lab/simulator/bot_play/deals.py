"""Bots making and answering offers."""

from passgo.bots.learned.evaluator import Outlook
from passgo.bots.memory import NOBODY, note_ask, note_offer, note_terms, refresh_memory
from passgo.bots.search import deal_conditions
from passgo.bots.search.counter_offers import will_counter
from passgo.bots.search.offering import debt_offer, next_offer
from passgo.bots.search.rival_prices import learn_from_counter
from passgo.bots.search.swap_gains import is_set_for_set
from passgo.lab.simulator.bot_game import BotGame, note_moves
from passgo.lab.yardsticks.haggling import next_haggle
from passgo.playout import log
from passgo.playout.flat_table import BANK
from passgo.playout.rules.deals import Swap, carry_out


def make_deals(game: BotGame, outlook: Outlook | None, seat: int) -> None:
    table, bot = game.table, game.bots[seat]
    while bot.trades:
        swap, cash = _next_offer(game, outlook, seat)
        if swap.other == NOBODY:
            return
        note_moves(game, seat)
        note_offer(bot.memory, swap, cash, False)
        _negotiate(game, outlook, seat, swap, cash)
        refresh_memory(bot.memory, table)


def deal_in_debt(
    game: BotGame, outlook: Outlook | None, seat: int, payee: int, amount: int
) -> None:
    """Let a debtor make offers for as long as it lacks the cash."""
    table, bot = game.table, game.bots[seat]
    table.owed[seat] += amount
    table.debtor, table.creditor = seat, payee
    while bot.trades and table.cash[seat] < amount:
        refresh_memory(bot.memory, table)
        swap, cash = debt_offer(table, bot, outlook)
        if table.moved:
            note_moves(game, seat)
            continue
        if swap.other == NOBODY:
            break
        note_offer(bot.memory, swap, cash, True)
        _negotiate(game, outlook, seat, swap, cash)
    table.owed[seat] -= amount
    table.debtor, table.creditor = BANK, BANK


def _next_offer(game: BotGame, outlook: Outlook | None, seat: int) -> tuple[Swap, int]:
    if outlook is not None:  # noqa: SIM102
        if game.hagglers >> seat & 1:
            return next_haggle(game.table, game.bots[seat], game.bots, outlook)
    return next_offer(game.table, game.bots[seat], outlook)


def _negotiate(game: BotGame, outlook: Outlook | None, seat: int, swap: Swap, cash: int) -> None:
    """`seat` offers, and then the two take turns to answer."""
    table, counters = game.table, 0
    while True:
        maker, lifts = seat, deal_conditions.lifts(table, game.bots[seat], swap, cash)
        log.note_terms(game, log.COUNTER if counters else log.OFFER, seat, swap, cash, lifts)
        note_ask(game.bots[maker].memory, table, maker, swap, cash)
        game.bots[maker].memory.spent |= lifts
        seat, swap, cash = swap.other, Swap(maker, swap.give, swap.take), -cash
        bot = game.bots[seat]
        refresh_memory(bot.memory, table)
        if counters == 1:
            learn_from_counter(bot, swap, cash)
        if (
            not bot.trades
            or game.shunned >> maker & 1
            or deal_conditions.objection(table, bot, swap)
        ):
            break
        if game.mistrusted >> maker & 1 and not is_set_for_set(table, seat, swap):
            break
        price = deal_conditions.price(table, bot, outlook, swap)
        if cash <= price:
            own_lifts = deal_conditions.lifts(table, bot, swap, cash)
            log.note_terms(game, log.ACCEPT, seat, swap, cash, own_lifts)
            note_terms(bot.memory, table, seat, swap, cash)
            bot.memory.spent |= own_lifts
            carry_out(game.table, seat, swap, cash, lifts | own_lifts)
            return
        if not will_counter(table, bot, swap, cash, price, counters):
            break
        cash, counters = price, counters + 1
    log.note(game, log.REJECT, seat, 0)
