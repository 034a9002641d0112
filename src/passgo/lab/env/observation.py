"""The table as numbers from 0 to 1, with the seats counted round from the one who looks."""

import math

import numpy as np
from numpy.typing import NDArray

from passgo.engine.actions import NOTHING, Goods
from passgo.engine.board import DECKS, DEEDS, HOTEL, HOTEL_STOCK, HOUSE_STOCK, SIZE
from passgo.engine.events import Lot, Party
from passgo.engine.table import MOST_PERCENT, PAR, Table
from passgo.engine.view import ForBid, ForBuy, ForDebt, ForManage, ForRoll, ForTrade, waiting
from passgo.lab.env.moves import DealDraft

_DECISIONS = (ForRoll, ForManage, ForBuy, ForBid, ForDebt, ForTrade)
_LOTS = (*DEEDS, "house", "hotel")
#: The amount of money that is scaled to 0.5.
_MIDDLING = 1000


def observe(table: Table, seat: int, draft: DealDraft | None, clock: float) -> NDArray[np.float32]:
    """`clock` is the share of the turn cap that has been used."""
    seats = [(seat + ahead) % len(table.players) for ahead in range(len(table.players))]
    asked = waiting(table)
    values: list[float] = []
    for other in seats:
        player = table.players[other]
        values += [player.out, table.turn == other, _money(player.cash)]
        values += [0 if player.jail is None else (player.jail + 1) / 3]
        values += [deck in player.jail_cards for deck in DECKS]
        values += [player.at == space for space in range(SIZE)]
    for deed in DEEDS:
        values += [table.owner[deed] == other for other in seats]
        values += [table.level[deed] / HOTEL, table.mortgaged[deed]]
    values += [table.houses / HOUSE_STOCK, table.hotels / HOTEL_STOCK, _money(table.pot)]
    values += [table.doubles / 3, min(1, clock)]
    values += [isinstance(asked, kind) for kind in _DECISIONS]

    lot: Lot | None = None
    party: Party | None = None
    amount = 0
    match asked:
        case ForBuy():
            lot = asked.space
        case ForBid():
            lot, amount, party = asked.lot, asked.least, asked.leader
        case ForDebt():
            amount, party = asked.amount, asked.to
        case ForTrade():
            party = asked.maker
    values += [lot == each for each in _LOTS]
    values += [_money(amount), *(party == other for other in seats)]
    values += _deal(asked.give, asked.take) if isinstance(asked, ForTrade) else _deal()
    values += [draft is not None and draft.offer.to == other for other in seats]
    values += _deal(draft.offer.give, draft.offer.take) if draft else _deal()
    values += _house_rules(table, seats)
    return np.array(values, dtype=np.float32)


def _house_rules(table: Table, seats: list[int]) -> list[float]:
    """Nothing unless the rule is on, so that a policy trained without it still fits."""
    values: list[float] = []
    if not table.settings.buy_on_first_lap:
        values += [table.players[seat].first_lap for seat in seats]
    if start := table.settings.inflation_from:
        risen = math.log(table.rent_percent / PAR, MOST_PERCENT / PAR)
        values += [min(1, table.turns / start), risen]
    return values


def _deal(give: Goods = NOTHING, take: Goods = NOTHING) -> list[float]:
    """A deed or card goes from whoever holds it, so one flag for each is enough."""
    deeds, cards = give.deeds + take.deeds, give.jail_cards + take.jail_cards
    flags = [*(deed in deeds for deed in DEEDS), *(deck in cards for deck in DECKS)]
    return [*flags, _money(give.cash), _money(take.cash)]


def _money(amount: int) -> float:
    return amount / (amount + _MIDDLING)
