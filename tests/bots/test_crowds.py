"""A full table scatters the colours, so its bots must come to terms or the game never ends."""

import pytest

from passgo.bots.bot_context import context_of
from passgo.bots.memory import refresh_memory
from passgo.bots.profiles import LEVELS
from passgo.bots.search import deal_conditions
from passgo.bots.search.stalemate import concession
from passgo.engine.game import Game
from passgo.lab import referee
from passgo.playout.deed_masks import mask_of
from passgo.playout.flat_table import flatten
from passgo.playout.rules.deals import Swap
from tests.bots.kit import bot, shipped
from tests.engine.kit import player, start

ST_JAMES = mask_of([16])


def crowd(count, turns, mine="18", theirs="16"):
    """Orange is split three ways, among the first three seats."""
    seats = [player(owns=mine), player(owns=theirs), player(owns="19")]
    table = flatten(start(*seats, *(player() for _ in range(count - 3))).table)
    table.turns = turns
    return table


def price(table, level, swap):
    context = context_of(0, level, judged=True)
    refresh_memory(context.memory, table)
    return deal_conditions.price(table, context, shipped().outlook(), swap)


@pytest.mark.parametrize(("count", "turns"), [(4, 900), (8, 80)])
def test_nothing_is_conceded_at_a_small_table_or_in_a_young_game(count, turns):
    assert concession(crowd(count, turns), 0, Swap(1, ST_JAMES, 0)) == 0


def test_a_deal_that_gathers_a_colour_is_eased_and_its_undoing_is_dearer():
    assert concession(crowd(6, 160), 0, Swap(1, ST_JAMES, 0)) == 1
    assert concession(crowd(6, 160, "16 18", ""), 0, Swap(1, 0, ST_JAMES)) == -1


@pytest.mark.parametrize("level", LEVELS[1:])
@pytest.mark.parametrize("turns", [120, 160, 240, 600])
def test_what_it_pays_in_a_crowd_it_does_not_sell_back_for_less(level, turns):
    paid = price(crowd(6, turns), level, Swap(1, ST_JAMES, 0))
    asked = -price(crowd(6, turns, "16 18", ""), level, Swap(1, 0, ST_JAMES))
    assert 0 < paid <= asked


@pytest.mark.parametrize("level", ["normal", "expert"])
def test_a_full_table_finishes(level):
    finished = 0
    for number in range(4):
        game = Game(8, seed=f"crowd:{number}")
        referee.play(game, [bot(seat, level) for seat in range(8)])
        finished += game.table.winner is not None
    assert finished >= 3
