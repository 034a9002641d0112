"""What keeps a patient haggler from gaining a little in deal after deal."""

from msgspec.structs import replace

from passgo.bots.bot_context import context_of
from passgo.bots.memory import refresh_memory
from passgo.bots.profiles import AS_SMARTEST
from passgo.bots.search import deal_conditions
from passgo.bots.search.appraisal import STUDY, appraise
from passgo.playout.deed_masks import mask_of, price_of
from passgo.playout.flat_table import flatten
from passgo.playout.rules.deals import Swap
from tests.bots.kit import shipped
from tests.engine.kit import player, start

ORANGE_FOR_RED = Swap(1, mask_of([19]), mask_of([24]))


def after_deals(deals, turns=1):
    """Smartest in seat 0, a swap from a set, as is the player in seat 1."""
    seats = player(owns="16 18 24"), player(owns="19 21 23"), player(), player()
    table, smartest = flatten(start(*seats).table), context_of(0, "smartest", judged=True)
    table.turns = turns
    refresh_memory(smartest.memory, table)
    smartest.memory.deals[1] = deals
    return table, smartest, shipped().outlook()


def price(deals, turns=1):
    return deal_conditions.price(*after_deals(deals, turns), ORANGE_FOR_RED)


def test_smartest_asks_more_of_a_player_with_whom_it_has_dealt():
    assert price(0) > price(1) >= price(2)


def test_its_own_offers_harden_too():
    def promise(deals):
        table, smartest, outlook = after_deals(deals)
        smartest.style = replace(
            smartest.style,
            max_price_gap=2000,
            adds_cash_for_set=True,
        )
        smartest.shortlist.pricing[1] = AS_SMARTEST
        return appraise(table, smartest, outlook, ORANGE_FOR_RED, STUDY)[1]

    assert promise(0) > promise(1)


def test_earlier_deals_are_forgotten_once_the_game_drags():
    assert price(0, turns=400) == price(2, turns=400)


def test_loose_deeds_buy_from_expert_nothing_that_cash_would_not():
    table = flatten(start(player(owns="31 39"), player(owns="5"), player(), player()).table)
    expert, railroad, loose = context_of(0, "expert"), mask_of([5]), mask_of([31, 39])
    refresh_memory(expert.memory, table)
    for_cash = deal_conditions.ceiling(table, expert, Swap(1, railroad, 0))
    assert deal_conditions.ceiling(table, expert, Swap(1, railroad, loose)) <= for_cash - price_of(
        loose
    )
