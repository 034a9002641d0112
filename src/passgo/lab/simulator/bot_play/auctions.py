"""Bots buying from the bank, and bidding for deeds and for the last building."""

from passgo.bots import policy
from passgo.bots.heuristic import bidding, building
from passgo.bots.learned.evaluator import Outlook
from passgo.bots.memory import note_move, note_price, refresh_memory
from passgo.engine.board import HOTEL
from passgo.lab.simulator.bot_game import BotGame, note_moves
from passgo.playout import log, moves
from passgo.playout.flat_table import BANK, HOUSE_PRICES, PRICES
from passgo.playout.rules.auctions import bidders_for_piece, next_bidder, opening_bids, sell_deed


def put_up_for_sale(game: BotGame, outlook: Outlook | None, seat: int, deed: int) -> None:
    table, bot = game.table, game.bots[seat]
    if not table.rules.auction_all:
        refresh_memory(bot.memory, table)
        if policy.purchase(table, bot, outlook, deed) == policy.BUY:
            note_moves(game, seat)
            log.note(game, log.BUY, seat, 0)
            sell_deed(table, deed, seat, PRICES[deed])
            return
        log.note(game, log.DECLINE, seat, 0)
    if table.rules.auctions:
        auction_deed(game, outlook, deed)


def auction_deed(game: BotGame, outlook: Outlook | None, deed: int) -> None:
    table, rules = game.table, game.table.rules
    high, least = opening_bids(table, deed)
    leader, passed, asked, first = BANK, 0, 0, table.turn
    while True:
        waiting = table.seats_in & ~passed & ~(0 if leader == BANK else 1 << leader)
        if not waiting:
            break
        seat = next_bidder(table, waiting, first)
        bot, first = game.bots[seat], seat + 1
        if not asked >> seat & 1:
            asked |= 1 << seat
            refresh_memory(bot.memory, table)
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
        note_moves(game, seat)
        log.note(game, log.BID, seat, high * 64)
        note_price(bot.memory, deed, high)
    if leader != BANK:
        sell_deed(table, deed, leader, high)


def contest_last_piece(game: BotGame, builder: int) -> None:
    """The builder's last move took the bank's last piece: auction it, if a rival could use it."""
    table = game.table
    street = table.moves[table.moved - 1] & moves.SPACE_BITS
    hotel, high, leader = table.level[street] == HOTEL, HOUSE_PRICES[street], builder
    moves.cancel(table, table.moved - 1)
    note_moves(game, builder)
    log.note(game, log.MOVE, builder, moves.BUILD + street)
    note_move(game.bots[builder].memory, moves.BUILD + street)
    bidders, passed, first = 1 << builder | bidders_for_piece(table, hotel), 0, builder + 1
    while bidders & ~passed & ~(1 << leader):
        seat = next_bidder(table, bidders & ~passed & ~(1 << leader), first)
        bot, first = game.bots[seat], seat + 1
        refresh_memory(bot.memory, table)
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
