"""The search for deals: rivals' prices, mortgages to pay, and when it runs."""

from itertools import islice

import numpy as np
import pytest
from msgspec.structs import replace

from passgo.bots.bot_context import context_of
from passgo.bots.learned.formula import Reckoner, reckon
from passgo.bots.live.deal_sides import with_cash
from passgo.bots.memory import refresh_memory
from passgo.bots.profiles import AS_EXPERT, AS_HARD, AS_NORMAL, AS_PRINTED, AS_SMARTEST
from passgo.bots.profiles import PRICINGS as WAYS_TO_PRICE
from passgo.bots.search import deal_conditions, offering
from passgo.bots.search.appraisal import GLANCE, STUDY, appraise, pledges
from passgo.bots.search.candidate_swaps import list_swaps_with
from passgo.bots.search.rival_prices import likeliest_pricing, would_object
from passgo.bots.search.shortlist import NO_DEAL, swap_at
from passgo.bots.search.swap_gains import forget_no_deal
from passgo.engine import actions as a
from passgo.engine.decisions import Managing
from passgo.engine.game import Game
from passgo.lab import arena
from passgo.playout.deed_masks import mask_of
from passgo.playout.flat_table import flatten
from passgo.playout.rules.deals import Swap
from tests.bots.kit import bot, moves, shipped, tables_of
from tests.engine.kit import player, start

PRICINGS = {"normal": AS_NORMAL, "hard": AS_HARD, "expert": AS_EXPERT, "smartest": AS_SMARTEST}


@pytest.mark.parametrize("level", PRICINGS)
def test_smartest_works_out_the_price_of_each_level(level):
    outlook, compared = shipped().outlook(), 0
    for table in islice(tables_of(3, "prices"), 40, 90, 10):
        flat = flatten(table)
        smartest, rival = context_of(0, "smartest", judged=True), context_of(1, level, judged=True)
        smartest.shortlist.pricing[1] = PRICINGS[level]
        list_swaps_with(flat, smartest, 1)
        for at in range(smartest.shortlist.count):
            swap = swap_at(smartest.shortlist, at)
            forget_no_deal(smartest)
            cash, score = appraise(flat, smartest, outlook, swap, STUDY)
            if score > -100 and not would_object(flat, smartest, PRICINGS[level], swap):
                theirs = Swap(0, swap.give, swap.take)
                assert cash == -deal_conditions.price(flat, rival, outlook, theirs)
                compared += 1
    assert compared >= 3


@pytest.mark.parametrize("accepted", [True, False])
def test_an_answer_to_a_low_offer_decides_the_next_guess_at_a_rivals_prices(accepted):
    game = start(player(owns="16 18"), player(owns="19"), player())
    buyer = bot(0, "smartest")
    (offer,) = moves(game, buyer)
    game.apply(a.Accept(1) if accepted else a.Reject(1))
    refresh_memory(buyer.context.memory, flat := flatten(game.table))
    assert offer.give.cash < 300
    assert (likeliest_pricing(flat, buyer.context, 1) == AS_PRINTED) == accepted


@pytest.mark.parametrize("level", ["expert", "smartest"])
def test_it_mortgages_to_pay_for_a_set(level):
    seller, third = player(0, owns="19 6 8 26 27 11 39"), player(800, owns="1 3 13 14 25 35 29")
    seats = player(60, owns="16 18 21 23 31 32 5 15"), seller, third
    game, buyer = start(*seats), bot(0, level)
    # They have dealt before, at printed prices.
    buyer.context.memory.deals[1] = 1
    buyer.context.style = replace(buyer.context.style, max_swaps_widened=0)
    game.table.stack = [Managing(0)]
    *loans, offer = moves(game, buyer)
    assert {type(loan) for loan in loans} == {a.Mortgage}
    assert (offer.take.deeds, offer.give.cash > 60) == ((19,), True)
    assert game.table.players[0].cash - offer.give.cash < 100

    game.apply(a.Reject(1))
    flat, swap = flatten(start(*seats).table), Swap(1, 1 << 19, mask_of(offer.give.deeds))
    assert not pledges(flat, buyer.context, swap), "it would mortgage again after a refusal"


def test_it_searches_again_only_when_something_has_changed(monkeypatch):
    searches = []
    monkeypatch.setattr(offering, "search", lambda *_: searches.append(flat.turns))
    seats = player(owns="16 18 24"), player(owns="19 21 23"), player(), player()
    flat, expert = flatten(start(*seats).table), context_of(0, "expert")
    for flat.turns in range(1, 6):
        flat.cash[1] += 2000 * (flat.turns == 4)
        refresh_memory(expert.memory, flat)
        assert offering.next_offer(flat, expert, None)[0] == offering.NO_SWAP
    assert searches == [1, 4]


@pytest.mark.parametrize(
    ("is_person", "priced_otherwise", "lists_lone_deeds", "looks_every_round"),
    [(False, False, False, False), (False, True, True, True), (True, True, False, True)],
)
def test_smartest_searches_harder_with_a_rival_who_prices_deals_in_another_way(
    is_person, priced_otherwise, lists_lone_deeds, looks_every_round
):
    flat = flatten(start(player(owns="1"), player(owns="39"), player()).table)
    smartest = context_of(0, "smartest", judged=True)
    smartest.people, smartest.memory.soft[1] = 0b10 * is_person, -1
    smartest.memory.misses[WAYS_TO_PRICE + AS_SMARTEST] = priced_otherwise
    list_swaps_with(flat, smartest, 1)
    listed = [swap_at(smartest.shortlist, at) for at in range(smartest.shortlist.count)]
    assert (Swap(1, 1 << 39, 0) in listed) == lists_lone_deeds

    flat = flatten(start(player(), player(), player()).table)
    offering.next_offer(flat, smartest, None)
    assert (smartest.shortlist.next_look == flat.turns + 3) == looks_every_round


def test_the_filter_by_surplus_passes_the_deals_and_few_other_swaps():
    outlook, scores = shipped().outlook(), []
    for table in islice(tables_of(4, "surplus"), 24, 460, 12):
        flat, smartest = flatten(table), context_of(table.turn, "smartest", judged=True)
        for other in table.seats_after(table.turn):
            smartest.shortlist.pricing[other] = AS_SMARTEST
            list_swaps_with(flat, smartest, other)
        for at in range(smartest.shortlist.count):
            swap = swap_at(smartest.shortlist, at)
            scores.append([appraise(flat, smartest, outlook, swap, d)[1] for d in (GLANCE, STUDY)])
    passed, deals = (np.array(scores) > [NO_DEAL, 0]).T
    assert deals.sum() >= 5
    assert passed[deals].mean() >= 0.9
    assert passed.mean() < 0.25


def test_smartest_takes_a_counter_that_costs_a_small_part_of_its_gain():
    traders = player(800, owns="16 18 24 1 37"), player(800, owns="19 21 23 6 31")
    others = player(owns="3 5 8 11 13 26 32 25"), player(owns="9 14 27 29 34 39 15 35 12 28")

    def accepts(more):
        game = start(*traders, *others)
        game.table.stack, trader = [Managing(0)], bot(0, "smartest")
        style = trader.context.style
        trader.context.style = replace(style, known_pricings=1 << AS_SMARTEST)
        offer = moves(game, trader)[-1]
        cash = offer.take.cash - offer.give.cash - more
        game.apply(a.Counter(offer.to, *with_cash(offer.take, offer.give, cash)))
        return trader.decide(game.table).action == a.Accept(0)

    assert (accepts(40), accepts(350)) == (True, False)


def test_the_formula_gives_about_the_models_chances():
    reckoner, errors = Reckoner(), []
    for count in (2, 4, 7):
        for table in islice(tables_of(count, "formula"), 0, 200, 10):
            reckon(reckoner, flatten(table))
            chances = shipped().win_chances(table)
            errors += [reckoner.players[s].chance - chances[s] for s in table.seats_in()]
    assert np.abs(errors).mean() < 0.03


def test_no_bot_goes_over_a_rooms_limits_on_offers():
    players = ("smartest:trader", "expert:shark", "hard:trader", "textbook")
    outcome = arena.run(
        arena.Tournament(players, 4, "limits", model=shipped(), offer_limits=True), 1
    )
    assert [standing.faults for standing in outcome.standings[:3]] == [0, 0, 0]


def test_a_memory_of_the_last_release_is_restored():
    saved = b'{"format":2,"memory":{"turn":9,"deals":[0,2,0,0,0,0,0,0]},"shortlist":{"next_look":17,"looked_in":9,"count":1,"other":[1],"take":[2],"give":[0],"promise":[5.0]},"managed":true}'  # noqa: E501
    game, restored = Game(2, seed="saved"), bot(0, "smartest")
    restored.restore(saved, game.table)
    context = restored.context
    assert (context.memory.deals[1], context.shortlist.next_look, context.managed) == (2, 17, True)


@pytest.mark.parametrize("level", PRICINGS)
def test_a_counter_that_is_better_for_the_bot_than_its_own_offer_is_accepted(level):
    game = start(player(owns="16 18 24"), player(owns="19 21 23"), player())
    game.table.stack, trader = [Managing(0)], bot(0, level, people=frozenset({1}))
    offer = moves(game, trader)[-1]
    give, take = with_cash(offer.take, offer.give, offer.take.cash - offer.give.cash + 20)
    game.apply(a.Counter(1, give, take))
    assert trader.decide(game.table).action == a.Accept(0)
