"""Auctions of deeds and of the last building (A1 to A7)."""

import pytest

from passgo.engine.actions import Bid, Build, Decline, Mortgage, Pass, Roll, Sell, Timeout
from tests.engine.kit import OUT, cash, decision, holdings, play, player, refused_by, start, waiting

#: 31 houses. The streets at level 4 can take only a hotel.
ALL_BUT_ONE_HOUSE = "1=4 3=3 6=4 8=4 9=4 11=4 13=4 14=4"
ALL_BUT_ONE_HOTEL = "1=5 3=5 6=5 8=5 9=5 11=5 13=5 14=5 16=5 18=5 19=5"


def reading_declined(*players, **settings):
    game = start(*players, dice=[(2, 3)], **settings)
    play(game, Roll(game.table.turn), Decline(game.table.turn))
    return game


def last_house_wanted(*rivals, **settings):
    game = start(player(owns=ALL_BUT_ONE_HOUSE), *rivals, last_building_auction=True, **settings)
    play(game, Build(0, 3))
    return game


@pytest.mark.parametrize(
    ("bidding", "starting_bid", "banks", "least"),
    [
        ("turns", "lowest", 5, 10),
        ("turns", "price", 200, 205),
        ("open", "lowest", 10, 11),
        ("open", "price", 200, 201),
    ],
)
def test_a3_the_banks_bid_must_be_beaten_by_a_step(bidding, starting_bid, banks, least):
    settings = {"bidding": bidding, "starting_bid": starting_bid, "bank_bids": True}
    game = reading_declined(player(), player(), **settings)
    assert (waiting(game)["high"], refused_by(game, Bid(0, least - 1))) == (banks, "A1")
    play(game, Bid(0, least), Pass(1))
    assert cash(game) == [1500 - least, 1500]


def test_a4_bidding_wraps_round_and_skips_those_who_are_out_or_have_passed():
    game = reading_declined(player(), OUT, player(), player(), turn=2)
    play(game, Pass(2), Bid(3, 5), Bid(0, 10))
    assert decision(game) == ("bid", 3)


def test_a4_a_bidder_may_raise_cash_without_losing_their_place():
    game = reading_declined(player(0, owns="39"), player())
    play(game, Mortgage(0, 39), Bid(0, 200), Pass(1))
    assert (cash(game)[0], holdings(game, 0)) == (0, "5 39m")


def test_a5_neither_the_leader_nor_one_who_passed_may_act():
    game = reading_declined(player(owns="1"), player(owns="3"), player(), preset="rulebook")
    play(game, Bid(0, 10), Timeout(1))
    assert decision(game) == ("bid", 2)
    for action in (Mortgage(0, 1), Pass(0), Timeout(0), Mortgage(1, 3), Bid(1, 11), Timeout(1)):
        assert refused_by(game, action) in ("W1", "A4")


def test_a7_a_bid_for_a_deed_names_no_street():
    assert refused_by(reading_declined(player(owns="1 3"), player()), Bid(0, 5, 1)) == "A7"


@pytest.mark.parametrize(
    "rival",
    [player(199, owns="37 39"), player(owns="37m 39"), player(owns="39")],
    ids=["short of cash", "mortgaged", "no set"],
)
def test_a7_one_who_could_not_build_is_no_rival(rival):
    game = last_house_wanted(rival)
    assert (decision(game), game.table.houses) == (("roll", 0), 0)


def test_a7_a_bid_reaches_the_house_price_of_the_bidders_own_street():
    game = last_house_wanted(player(owns="16 18 19 37 39"), any_bid=False)
    assert refused_by(game, Bid(1, 55, 16)) == "A1"
    assert refused_by(game, Bid(1, 200, 16)) == "A2"
    play(game, Bid(1, 200, 39), Pass(0))
    assert (cash(game), holdings(game, 1)) == ([1500, 1300], "16 18 19 37 39=1")


def test_a7_a_bid_names_a_street_that_takes_this_piece():
    game = last_house_wanted(player(owns="37 39"))
    play(game, Bid(1, 200, 37))
    assert refused_by(game, Bid(0, 205)) == "A7"
    assert refused_by(game, Bid(0, 205, 6)) == "A7"
    assert refused_by(game, Bid(0, 205, 39)) == "B1"


def test_a7_nobody_raises_cash_and_the_bank_does_not_bid():
    game = last_house_wanted(player(owns="5 37 39"), bank_bids=True, starting_bid="price")
    assert waiting(game) == {"for": "bid", "seats": [1], "lot": "house", "high": 50, "leader": 0}
    assert refused_by(game, Mortgage(1, 5)) == "W1"


def test_a7_open_bidding_waits_on_the_rivals_alone():
    game = last_house_wanted(
        player(owns="37 39"), player(), player(owns="16 18 19"), bidding="open"
    )
    assert decision(game) == ("bid", 1, 3)
    play(game, Pass(1), Bid(3, 100, 16))
    assert decision(game) == ("bid", 0, 1)


def test_a7_the_last_hotel_starts_after_the_builder_and_may_end_on_another_street():
    game = start(
        player(owns="21=4 23=4 24=4"),
        player(owns=f"{ALL_BUT_ONE_HOTEL} 37=4 39=4"),
        player(owns="26=4 27=4 29=4"),
        preset="rulebook",
        bidding="turns",
    )
    play(game, Build(1, 37))
    assert (waiting(game)["lot"], decision(game)) == ("hotel", ("bid", 2))
    play(game, Bid(2, 205, 26), Pass(0), Bid(1, 210, 39), Pass(2))
    assert holdings(game, 1).endswith("37=4 39=5")
    assert (game.table.houses, cash(game), decision(game)) == (4, [1500, 1290, 1500], ("roll", 0))


def test_a7_a_hotel_is_not_auctioned_for_want_of_houses():
    game = start(player(owns=ALL_BUT_ONE_HOUSE), player(owns="37 39"), preset="rulebook")
    play(game, Build(0, 6))
    assert (decision(game), game.table.houses) == (("roll", 0), 5)


def test_a7_breaking_a_hotel_takes_the_last_houses_with_no_auction():
    owns = "1=5 3=4 6=4 8=4 9=4 11=4 13=4 14=4"
    game = start(player(owns=owns), player(owns="37 39"), preset="rulebook")
    play(game, Sell(0, 1))
    assert (decision(game), game.table.houses) == (("roll", 0), 0)
