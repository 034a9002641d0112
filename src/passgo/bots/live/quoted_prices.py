"""Terms that a bot has named, and how long it honours them."""

import msgspec

from passgo.bots.live.deal_sides import cash_for, with_cash
from passgo.bots.live.offer_price import open_purchase
from passgo.engine.actions import Goods, Offer
from passgo.engine.decisions import Proposal
from passgo.engine.table import Table
from passgo.playout.deed_masks import SET_AT, DeedMask, mask_of
from passgo.playout.flat_table import FlatTable, is_ruined


class Promise(msgspec.Struct, frozen=True, array_like=True):
    """Terms that it named.

    They hold until any deed changes hands, one of theirs is mortgaged or lifted, another of their
    sets is landed on unsold, the asker owes the bot more than they can raise, or `last_turn` is
    over. The bot sets no cash aside: terms that it can no longer pay are refused by the rules.
    """

    give: Goods
    take: Goods
    last_turn: int
    held: list[DeedMask]
    mortgaged: DeedMask
    #: The deed that was up for purchase, or 0.
    on_sale: int = 0


def promise_of(table: Table, flat: FlatTable, offer: Offer) -> Promise:
    last_turn = last_turn_of_promise(table, offer.seat)
    held = flat.held.copy()
    return Promise(offer.give, offer.take, last_turn, held, flat.mortgaged, _on_sale(table))


def _on_sale(table: Table) -> int:
    purchase = open_purchase(table)
    return purchase.space if purchase else 0


def last_turn_of_promise(table: Table, asker: int) -> int:
    """The number of the asker's present turn, or else of their next."""
    seats = len(table.players)
    ahead = range(table.turn + 1, table.turn + 1 + (asker - table.turn) % seats)
    return table.turns + sum(not table.players[seat % seats].out for seat in ahead)


def is_promised(promise: Promise | None, table: Table, flat: FlatTable, offer: Proposal) -> bool:
    """Whether it named those terms, or ones with less cash for itself, and they still hold."""
    if not promise or flat.turns > promise.last_turn or flat.held != promise.held:
        return False
    if flat.creditor == offer.seat and is_ruined(flat, offer.maker):
        return False
    deeds, on_sale = mask_of(offer.give.deeds + offer.take.deeds), _on_sale(table)
    if (flat.mortgaged ^ promise.mortgaged) & deeds:
        return False
    if on_sale != promise.on_sale and SET_AT[on_sale] & deeds:
        return False
    same = with_cash(offer.give, offer.take, 0) == with_cash(promise.give, promise.take, 0)
    return same and cash_for(offer.give, offer.take) <= cash_for(promise.give, promise.take)
