"""The yardsticks are fixed: these tests hold them to their description."""

from collections import Counter

import pytest

from passgo.engine import actions as a
from passgo.engine.game import Game
from passgo.lab import referee
from passgo.lab.players import seat_player
from tests.bots.kit import goods, moves
from tests.engine.kit import holdings, play, player, start


def textbook(game, seat=0):
    return seat_player("textbook", seat).decide(game.table).action


@pytest.mark.parametrize(
    ("cash", "owns", "move"), [(400, "", a.Buy), (399, "", a.Decline), (200, "16 18", a.Buy)]
)
def test_textbook_buys_if_200_remains_or_for_a_set(cash, owns, move):
    game = start(player(cash, at=16, owns=owns), player(), dice=[(1, 2)])
    game.apply(a.Roll(0))
    assert textbook(game) == move(0)


@pytest.mark.parametrize(
    ("high", "owns", "move"),
    [(100, "", a.Bid(1, 150)), (200, "", a.Pass(1)), (300, "16 18", a.Bid(1, 600))],
)
def test_textbook_bids(high, owns, move):
    game = start(player(at=16), player(owns=owns), dice=[(1, 2)], purchase="auction_all")
    play(game, a.Roll(0), a.Bid(0, high))
    assert textbook(game, 1) == move


@pytest.mark.parametrize(
    ("give", "take", "move"),
    [
        (goods(cash=241), goods(24), a.Accept),
        (goods(cash=240), goods(24), a.Reject),
        (goods(cash=900), goods(1), a.Reject),
        (goods(25), goods(), a.Reject),
        (goods(28), goods(cash=400), a.Accept),
        (goods(39), goods(cash=300), a.Accept),
        (goods(39), goods(cash=301), a.Reject),
    ],
)
def test_textbook_answers(give, take, move):
    game = start(player(owns="25m 28 39"), player(400, owns="1 3 12 24"))
    game.apply(a.Offer(0, 1, give, take))
    assert textbook(game, 1) == move(1)


def test_textbook_offers_once_a_turn_and_then_builds_with_no_reserve():
    game = start(player(300, at=7, owns="1 3 16 18 21"), player(owns="19 23 24"), dice=[(1, 2)])
    book = seat_player("textbook", 0)
    assert moves(game, book) == [a.Roll(0), a.Offer(0, 1, goods(cash=225), goods(19))]
    game.apply(a.Reject(1))
    assert moves(game, book) == [a.Offer(0, 1, goods(21), goods(cash=750))]
    game.apply(a.Reject(1))
    moves(game, book)
    assert holdings(game, 0) == "1=3 3=3 16 18 21"


def moves_of(name, games):
    played = []
    for number in range(games):
        bots = [seat_player(each, seat, str(number)) for seat, each in enumerate((name, "easy"))]
        referee.play(Game(2, seed=str(number)), bots, 80, [lambda move, _: played.append(move)])
    return [move for move in played if move.seat == 0]


def test_random_tries_most_kinds_of_move_but_never_resigns():
    kinds = Counter(map(type, moves_of("random", 10)))
    assert {a.Offer, a.Mortgage, a.Unmortgage, a.Bid, a.Decline, a.Buy} <= set(kinds)
    assert a.Resign not in kinds


def test_hustler_lowballs_buys_pieces_and_sells_junk():
    game = start(player(at=7, owns="16 39"), player(owns="18"), player(), dice=[(1, 2)])
    hustler, offers = seat_player("hustler", 0), []
    while isinstance(offer := moves(game, hustler)[-1], a.Offer):
        offers.append((offer.give, offer.take))
        game.apply(a.Reject(offer.to))
    assert (goods(cash=198), goods(18)) in offers
    assert any(take == goods(18) and give.cash < 90 for give, take in offers)
    assert any(give.deeds and take.cash in (270, 600) for give, take in offers)
