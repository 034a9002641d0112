"""Buying from the bank, and auctions of deeds and of the last building."""

from passgo.bots import policy
from passgo.bots.heuristic import bidding, building
from passgo.bots.learned.evaluator import Outlook
from passgo.bots.memory import note_move, note_price, wake
from passgo.engine.board import HOTEL
from passgo.lab.simulator.bot_game import Playout
from passgo.playout import log, moves
from passgo.playout.deed_masks import ALL_SETS, bits, first_bit, set_numbers
from passgo.playout.table import BANK, HOUSE_PRICES, PRICES


def put_up_for_sale(game: Playout, outlook: Outlook | None, seat: int, deed: int) -> None:
    table, bot = game.table, game.bots[seat]
    if table.first_lap[seat]:
        return
    if not table.rules.auction_all:
        wake(bot.memory, table)
        if policy.purchase(table, bot, outlook, deed) == policy.BUY:
            log.note_moves(game, seat)
            log.note(game, log.BUY, seat, 0)
            table.cash[seat] -= PRICES[deed]
            moves.hand_over(table, 1 << deed, seat)
            return
        log.note(game, log.DECLINE, seat, 0)
    if table.rules.auctions:
        auction_deed(game, outlook, deed)


def _next_bidder(game: Playout, waiting: int, first: int) -> int:
    """In open bidding the lowest seat goes first, as in the arena."""
    later = waiting >> first << first
    return first_bit(later if later and not game.table.rules.open_bidding else waiting)


def auction_deed(game: Playout, outlook: Outlook | None, deed: int) -> None:
    table, rules = game.table, game.table.rules
    least = rules.first_bid or PRICES[deed]
    high, leader, passed, asked, first = 0, BANK, 0, 0, table.turn
    if rules.bank_bids:
        high, least = least, least + rules.bid_step
    while True:
        waiting = table.seats_in & ~passed & ~(0 if leader == BANK else 1 << leader)
        if not waiting:
            break
        seat = _next_bidder(game, waiting, first)
        bot, first = game.bots[seat], seat + 1
        if not asked >> seat & 1:
            asked |= 1 << seat
            wake(bot.memory, table)
            bot.top_bid = policy.top_bid(table, bot, outlook, deed)
        if least > bot.top_bid:
            log.note(game, log.PASS, seat, 0)
            passed |= 1 << seat
            continue
        if rules.open_bidding:
            passed = 0
        rivals = table.seats_in & ~passed
        high, leader = bidding.bid_for_deed(table, bot, deed, high, least, rivals), seat
        least = high + rules.bid_step
        log.note_moves(game, seat)
        log.note(game, log.BID, seat, high * 64)
        note_price(bot.memory, deed, high)
    if leader != BANK:
        table.cash[leader] -= high
        moves.hand_over(table, 1 << deed, leader)


def contest_last_piece(game: Playout, builder: int) -> None:
    """The builder's last move took the bank's last piece: auction it, if a rival could use it."""
    table = game.table
    street = table.moves[table.moved - 1] & moves.SPACE_BITS
    hotel, high, leader = table.level[street] == HOTEL, HOUSE_PRICES[street], builder
    moves.cancel(table, table.moved - 1)
    log.note_moves(game, builder)
    log.note(game, log.MOVE, builder, moves.BUILD + street)
    note_move(game.bots[builder].memory, moves.BUILD + street)
    bidders, passed, first = 1 << builder, 0, builder + 1
    for seat in bits(table.seats_in):
        for number in bits(set_numbers(table.sets[seat])):
            site = bidding.site_for(table, ALL_SETS[number], hotel)
            if site and HOUSE_PRICES[site] <= table.cash[seat]:
                bidders |= 1 << seat
    while bidders & ~passed & ~(1 << leader):
        seat = _next_bidder(game, bidders & ~passed & ~(1 << leader), first)
        bot, first = game.bots[seat], seat + 1
        wake(bot.memory, table)
        site = bidding.site_for(table, building.open_sets(table, bot), hotel)
        bid = bidding.bid_for_building(table, bot, site, high) if site else 0
        if bid:
            log.note(game, log.BID, seat, bid * 64 + site)
            high, leader, street = bid, seat, site
            passed = 0 if table.rules.open_bidding else passed
        else:
            log.note(game, log.PASS, seat, 0)
            passed |= 1 << seat
    table.cash[leader] -= high
    moves.set_level(table, street, table.level[street] + 1)
