"""The two sides of a deal, between the engine's form and the bots'."""

from passgo.engine.actions import Goods
from passgo.playout.deed_masks import mask_of
from passgo.playout.rules.deals import Swap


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
