"""Deals while someone is in debt, and what rivals could raise."""

import pytest

from passgo.bots.profiles import LEVELS
from passgo.engine import actions as a
from passgo.engine.decisions import Bill
from passgo.lab import referee
from passgo.text.english import english
from tests.bots.kit import bot, goods, moves
from tests.engine.kit import player, start

from_normal_up = pytest.mark.parametrize("level", LEVELS[1:])


def owing_600(cash, owns, *others):
    """Seat 0 stops on seat 1's Boardwalk."""
    game = start(
        player(cash, at=36, owns=owns), player(owns="37=1 39=2 18"), *others, dice=[(1, 2)]
    )
    game.apply(a.Roll(0))
    assert isinstance(game.table.decision, Bill)
    return game


@from_normal_up
@pytest.mark.parametrize(("cash", "deeds"), [(100, "16 19"), (300, "16 19 5"), (450, "16")])
def test_a_creditor_pays_nothing_for_deeds_that_it_is_about_to_inherit(level, cash, deeds):
    game = owing_600(cash, deeds, player())
    game.apply(a.Offer(0, 1, goods(*map(int, deeds.split())), goods(cash=600 - cash)))
    choice = bot(1, level).decide(game.table)
    assert choice.action == a.Reject(1)
    assert "comes to me anyway" in english(choice.why)


@from_normal_up
def test_a_creditor_still_buys_from_a_debtor_who_can_pay(level):
    game = owing_600(550, "16 19", player())
    game.apply(a.Offer(0, 1, goods(16, 19), goods(cash=200)))
    assert bot(1, level).decide(game.table).action == a.Accept(1)


@pytest.mark.parametrize("level", LEVELS)
def test_a_ruined_bot_sells_a_deed_rather_than_go_bankrupt(level):
    game = owing_600(480, "5", player(2000, owns="15 25"))
    bots = [bot(seat, each) for seat, each in enumerate((level, "normal", "normal"))]
    referee.play(game, bots, game.table.turns)
    assert (game.table.players[0].out, game.table.owner[5]) == (False, 2)


@pytest.mark.parametrize("level", LEVELS)
def test_a_ruined_bot_asks_a_person_once_and_a_stand_in_never(level):
    game = owing_600(480, "5", player(2000, owns="15 25"))
    assert bot(0, level, trades=False).decide(game.table).action == a.Bankrupt(0)
    debtor = bot(0, level, people=frozenset({1, 2}))
    (offer,) = moves(game, debtor)
    assert offer.to == 2
    game.apply(a.Reject(2))
    assert moves(game, debtor) == [a.Bankrupt(0)]


@from_normal_up
def test_a_ruined_bot_takes_any_counter_that_saves_it(level):
    game, debtor = owing_600(480, "5", player(2000, owns="15 25")), bot(0, level)
    moves(game, debtor)
    game.apply(a.Counter(2, goods(cash=121), goods(5)))
    assert debtor.decide(game.table).action == a.Accept(0)


@from_normal_up
@pytest.mark.parametrize("rivals_deeds", ["5 15 21 26 31", "32 34", "21 23 24"])
def test_a_deed_is_not_left_to_a_rival_who_could_mortgage_for_it(level, rivals_deeds):
    game = start(player(1200, at=36, owns="6 11"), player(150, owns=rivals_deeds), dice=[(1, 2)])
    assert moves(game, bot(0, level, trades=False))[1] == a.Buy(0)


@pytest.mark.parametrize("level", ["expert", "smartest"])
def test_a_deed_goes_to_auction_when_no_rival_could_raise_its_price(level):
    game = start(player(1200, at=36), player(150, owns="5m 6"), dice=[(1, 2)])
    assert moves(game, bot(0, level, trades=False))[1] == a.Decline(0)


@from_normal_up
def test_terms_named_before_a_throw_lapse_if_it_ruins_the_asker(level):
    seats = player(400, at=36, owns="16 19"), player(owns="37=1 39=2 18"), player()
    game, creditor = start(*seats, dice=[(1, 2)]), bot(1, level)
    offer = creditor.name_terms(game.table, a.Offer(0, 1, goods(16, 19), goods())).offer
    game.apply(a.Roll(0))
    game.apply(offer)
    assert creditor.decide(game.table).action == a.Reject(1)


@from_normal_up
def test_a_ruined_bot_gives_no_more_deeds_for_less_than_it_asked(level):
    game, debtor = owing_600(430, "5 1 3", player(2000, owns="15 25")), bot(0, level)
    (offer,) = moves(game, debtor)
    debtor.context.memory.offer_give = 1 << 5
    game.apply(a.Counter(2, goods(cash=offer.take.cash - 1), goods(1, 3, 5)))
    assert not isinstance(debtor.decide(game.table).action, a.Accept)


@pytest.mark.parametrize("level", ["normal", "hard", "smartest"])
def test_a_ruined_bot_sells_its_buildings_to_offer_their_deeds(level):
    game = owing_600(170, "21=1 23 24", player(2000))
    debtor = bot(0, level, people=frozenset({2}))
    debtor.context.memory.refused[2], debtor.context.memory.offered_in[2] = 3, -2
    assert [type(move) for move in moves(game, debtor)] == [a.Sell, a.Offer]
