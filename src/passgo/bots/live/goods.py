"""The two sides of a deal, between the engine's form and the bots'."""

from passgo.bots.bot_context import BotContext
from passgo.bots.dealing import terms
from passgo.bots.flat.table import FlatTable
from passgo.bots.holdings import (
    mask_of,
)
from passgo.bots.learned.outlook import Outlook
from passgo.bots.memory import ROUND_SUM, Swap
from passgo.engine.actions import Goods
from passgo.engine.board import JAIL_FINE

_JAIL_CARD = JAIL_FINE - 10


def swap_of(other: int, give: Goods, take: Goods) -> Swap:
    """What the other player gives and takes, as the bot sees it."""
    return Swap(other, mask_of(give.deeds), mask_of(take.deeds))


def with_cash(give: Goods, take: Goods, cash: int) -> tuple[Goods, Goods]:
    """The same goods in order, with the giver paying `cash`."""
    return (
        Goods(max(cash, 0), tuple(sorted(give.deeds)), tuple(sorted(give.jail_cards))),
        Goods(max(-cash, 0), tuple(sorted(take.deeds)), tuple(sorted(take.jail_cards))),
    )


def cash_for(give: Goods, take: Goods) -> int:
    """The cash that the giver gets. It is negative if they pay."""
    return take.cash - give.cash


def price_for(
    flat: FlatTable, bot: BotContext, outlook: Outlook | None, other: int, give: Goods, take: Goods
) -> int:
    """The most cash that the bot accepts with what the other player gives and takes."""
    swap = swap_of(other, give, take)
    cards = _JAIL_CARD * (len(give.jail_cards) - len(take.jail_cards))
    price = terms.price(flat, bot, outlook, swap) if swap.take | swap.give else -ROUND_SUM
    return min(price + cards, terms.spendable(flat, bot, swap))
