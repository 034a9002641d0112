"""Who bids in an auction, from what amount, and the sale at its end."""

from passgo.playout import moves
from passgo.playout.deed_masks import bits, first_bit
from passgo.playout.flat_table import HOUSE_PRICES, PRICES, FlatTable
from passgo.playout.rules.buildings import takes_piece


def opening_bids(table: FlatTable, deed: int) -> tuple[int, int]:
    """The bank's own bid or 0, and the least that a player may bid."""
    least = table.rules.first_bid or PRICES[deed]
    return (least, least + table.rules.bid_step) if table.rules.bank_bids else (0, least)


def next_bidder(table: FlatTable, waiting: int, first: int) -> int:
    """Clockwise from `first`. In open bidding the lowest seat goes first, as in the arena."""
    later = waiting >> first << first
    return first_bit(later if later and not table.rules.open_bidding else waiting)


def bidders_for_piece(table: FlatTable, hotel: bool) -> int:
    """A bit for each seat that could buy the bank's last hotel, or else its last house."""
    bidders = 0
    for seat in bits(table.seats_in):
        for street in bits(table.sets[seat]):
            if HOUSE_PRICES[street] <= table.cash[seat] and takes_piece(table, street, hotel):
                bidders |= 1 << seat
    return bidders


def sell_deed(table: FlatTable, deed: int, buyer: int, price: int) -> None:
    table.cash[buyer] -= price
    moves.hand_over(table, 1 << deed, buyer)
