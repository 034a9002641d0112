"""Answering and making offers."""

from itertools import pairwise

import pytest

from passgo.bots.memory import refresh_memory
from passgo.bots.profiles import LEVELS, PERSONALITIES
from passgo.engine.actions import Accept, Counter, Offer, Reject, Timeout
from passgo.engine.decisions import Proposal, waited_on
from passgo.playout.flat_table import flatten
from passgo.text.english import english
from tests.bots.kit import answer, bot, goods
from tests.engine.kit import player, start

every_level = pytest.mark.parametrize("level", LEVELS)
from_normal_up = pytest.mark.parametrize("level", LEVELS[1:])


@every_level
@pytest.mark.parametrize("personality", PERSONALITIES)
def test_a_lowball_is_refused_even_by_a_bot_with_no_cash(level, personality):
    game = start(player(), player(0, owns="39"))
    choice = answer(game, level, goods(cash=199), goods(39), personality)
    assert choice.action == Reject(1)
    assert "mortgage value of $200" in english(choice.why)


@every_level
@pytest.mark.parametrize(
    ("give", "take"),
    [
        (goods(cash=900), goods(3)),
        (goods(24), goods()),
        (goods(cards=("chance",)), goods()),
        (goods(19), goods(cash=150)),
    ],
)
def test_a_generous_offer_is_accepted(level, give, take):
    game = start(player(owns="19 24", jail_cards=["chance"]), player(owns="3 16 18"), player())
    assert isinstance(answer(game, level, give, take).action, Accept)


@every_level
@pytest.mark.parametrize(
    ("give", "take"),
    [
        (goods(1), goods(cash=400)),
        (goods(12), goods(cash=300)),
        (goods(1), goods(39)),
        (goods(cards=("chance",)), goods(cash=200)),
    ],
)
def test_junk_is_not_bought_dear(level, give, take):
    game = start(player(owns="1 12m", jail_cards=["chance"]), player(owns="39"), player())
    assert not isinstance(answer(game, level, give, take).action, Accept)


def test_easy_is_blind_to_a_set_that_the_others_see():
    def sells(level):
        game = start(player(owns="16 18"), player(owns="19"), player())
        return isinstance(answer(game, level, goods(cash=280), goods(19)).action, Accept)

    assert [level for level in LEVELS if sells(level)] == ["easy"]


@from_normal_up
def test_a_set_is_not_broken_up_for_its_printed_price(level):
    game = start(player(), player(owns="16 18 19"), player())
    choice = answer(game, level, goods(cash=250), goods(19))
    assert choice.action == Reject(1)
    assert english(choice.why).startswith("That would break up my set. I would want about $")


@every_level
@pytest.mark.parametrize(
    ("give", "take", "way"),
    [
        (goods(cash=130), goods(24), "more"),
        (goods(12), goods(cash=900), "less"),
        (goods(1), goods(24, cash=300), "pay me"),
    ],
)
def test_a_refusal_says_which_way_and_how_far(level, give, take, way):
    def offered(cash):
        game = start(player(owns="1 12"), player(owns="24"), player())
        paid, got = goods(*give.deeds, cash=max(cash, 0)), goods(*take.deeds, cash=max(-cash, 0))
        return answer(game, level, paid, got)

    cash = give.cash - take.cash
    why = offered(cash).why
    assert way in english(why.args["gap"])
    enough = why.args["gap"].args["amount"] + (0 if way == "pay me" else cash)
    assert isinstance(offered(enough).action, Accept)
    assert not isinstance(offered(enough - 110).action, Accept)


@from_normal_up
def test_a_close_offer_gets_a_counter_that_the_bot_would_accept(level):
    def offered(cash):
        game = start(player(owns="39"), player(owns="24"), player())
        return answer(game, level, goods(cash=cash), goods(24)).action

    answers = [offered(cash) for cash in range(130, 900, 70)]
    kinds = [type(action) for action in answers]
    assert list(dict.fromkeys(kinds)) == [Reject, Counter, Accept]
    counter = answers[kinds.index(Counter)]
    assert counter.give == goods(24)
    assert isinstance(offered(counter.take.cash), Accept)


@from_normal_up
def test_a_mortgaged_deed_is_worth_less_by_about_the_cost_of_lifting_it(level):
    def most_paid(owns):
        def buys(cash):
            game = start(player(owns=owns), player(), player())
            return isinstance(answer(game, level, goods(24), goods(cash=cash)).action, Accept)

        return max(filter(buys, range(0, 600, 20)))

    assert 80 <= most_paid("24") - most_paid("24m") <= 200


@pytest.mark.parametrize("personality", PERSONALITIES)
@pytest.mark.parametrize(("owns", "deed"), [("16 18", 19), ("1", 3), ("5 15 25", 35), ("12", 28)])
def test_expert_sells_no_monopoly_at_any_price(personality, owns, deed):
    game = start(player(9000, owns=owns), player(5, owns=str(deed)), player())
    choice = answer(game, "expert", goods(cash=9000), goods(deed), personality)
    assert choice.action == Reject(1)
    assert "completes your set" in english(choice.why)


def test_expert_swaps_a_set_for_a_better_one():
    game = start(player(owns="1 19"), player(owns="3 16 18"), player())
    assert answer(game, "expert", goods(19), goods(3)).action == Accept(1)


def test_a_deal_without_deeds_is_not_remembered_as_refused():
    game, buyer = start(player(jail_cards=["chance"]), player()), bot(1, "normal")
    game.apply(Offer(0, 1, goods(cards=("chance",)), goods(cash=20)))
    game.apply(accept := buyer.decide(game.table).action)
    assert accept == Accept(1)
    refresh_memory(memory := buyer.context.memory, flatten(game.table))
    assert (memory.refused[0], memory.refusals) == (0, 0)


def offers_over(rounds, level, people):
    """Seat 0 lacks one deed of a set, and its holder refuses everything. All stay put in jail."""
    game = start(player(owns="16 18"), player(owns="19"), player(), dice=[(1, 2)] * 3 * rounds)
    trader, offers = bot(0, level, "trader", people=people), []
    table = game.table
    while table.turns <= 3 * rounds:
        seat = waited_on(table.decision)[0]
        table.players[seat].at, table.players[seat].jail = 10, 0
        table.players[seat].cash = 3000
        if isinstance(table.decision, Proposal):
            action = Reject(seat)
        elif seat == 0 and isinstance(wish := trader.decide(table).action, Offer):
            offers.append((table.turns // 3, action := wish))
        else:
            action = Timeout(seat)
        game.apply(action)
    return offers


@pytest.mark.parametrize("level", ["normal", "hard", "expert"])
def test_offers_to_a_person_grow_rarer_and_better_with_each_refusal(level):
    rounds, offers = zip(*offers_over(100, level, frozenset({1})), strict=True)
    waits = [later - earlier for earlier, later in pairwise(rounds)]
    sums = [offer.give.cash for offer in offers]
    assert 2 <= len(offers) <= 3
    assert waits[0] >= 2
    assert waits == sorted(set(waits))
    assert sums == sorted(set(sums))
    assert offers_over(40, level, frozenset())[1][0] < rounds[1], "a bot is asked sooner"
