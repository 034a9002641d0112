"""Buying, bidding, building, jail and debt."""

from itertools import product

import pytest

from passgo.bots import policy
from passgo.bots.bot import Bot
from passgo.bots.heuristic import bidding
from passgo.bots.live.debts import raise_plan
from passgo.bots.profiles import LEVELS, PERSONALITIES, style_of
from passgo.engine import actions as a
from passgo.engine.decisions import Auction
from passgo.playout.flat_table import PRICES, flatten
from tests.bots.kit import bot, moves
from tests.engine.kit import holdings, play, player, start, waiting

every_level = pytest.mark.parametrize("level", LEVELS)


def top_bid(level, *players, personality="balanced"):
    """How far seat 1 follows seat 0 for New York Avenue."""
    game = start(*players, dice=[(1, 2)], any_bid=False, purchase="auction_all")
    game.apply(a.Roll(0))
    bidder, top = bot(1, level, personality), 0
    while isinstance(auction := game.table.decision, Auction):
        seat = auction.waiting[0]
        if seat == 1:
            action = bidder.decide(game.table).action
            top = getattr(action, "amount", top)
        else:
            action = a.Pass(seat) if seat else a.Bid(0, auction.high + 5)
        game.apply(a.Pass(seat) if game.check(action) and seat != 1 else action)
    return top


@every_level
def test_a_deed_is_bought_with_cash_to_spare(level):
    game = start(player(at=16), player(), player(), dice=[(1, 2)])
    assert moves(game, bot(0, level, trades=False)) == [a.Roll(0), a.Buy(0), a.EndTurn(0)]


def test_higher_levels_drop_out_sooner_for_a_deed_that_does_nothing():
    table = (player(at=16), player(), player(owns="16"), player(owns="18"))
    assert top_bid("expert", *table) < top_bid("hard", *table) < top_bid("normal", *table)


@pytest.mark.parametrize("level", LEVELS[1:])
def test_the_deed_that_completes_a_set_is_worth_far_over_its_price(level):
    table = (player(3000, at=16), player(owns="16 18"), player())
    assert top_bid("easy", *table) < 240
    assert top_bid(level, *table) > 400


@pytest.mark.parametrize("level", LEVELS[2:])
def test_from_hard_up_a_bot_pays_to_keep_a_rival_from_a_set(level):
    table = (player(at=16, owns="16 18"), player(), player())
    assert top_bid(level, *table) > top_bid("normal", *table) + 100


@every_level
def test_a_bot_jumps_in_an_auction(level):
    game = start(player(at=16), player(), dice=[(1, 2)], purchase="auction_all", bidding="open")
    play(game, a.Roll(0), a.Bid(0, 10))
    assert bot(1, level).decide(game.table).action.amount >= 40


def test_expert_bids_no_more_than_its_rivals_could_beat():
    game = start(player(30, at=16), player(), dice=[(1, 2)], purchase="auction_all")
    play(game, a.Roll(0), a.Bid(0, 5))
    assert Bot(1, "expert").decide(game.table).action == a.Bid(1, 30)
    assert Bot(1, "normal").decide(game.table).action.amount > 60


@every_level
def test_a_set_is_built_up_with_spare_cash(level):
    game = start(player(at=7, owns="16 18 19"), player(), player(), dice=[(1, 2)])
    moves(game, bot(0, level))
    assert min(game.table.level[street] for street in (16, 18, 19)) >= 3


def test_only_a_gambler_or_a_higher_level_mortgages_to_build():
    def mortgages(level, personality="balanced"):
        builder, coming = player(120, at=7, owns="16 18 19 39 31"), player(at=11)
        game = start(builder, coming, coming, dice=[(1, 2)])
        moves(game, bot(0, level, personality, trades=False))
        return any(game.table.mortgaged) and any(game.table.level)

    assert [level for level in LEVELS if mortgages(level)] == ["hard", "expert", "smartest"]
    assert mortgages("normal", "gambler")
    assert not mortgages("expert", "conservative")
    assert not mortgages("smartest", "conservative")


@every_level
@pytest.mark.parametrize(("rival", "move"), [("", a.PayFine(0)), ("16=5 18=5 19=5", a.Roll(0))])
def test_jail_is_left_early_and_sat_in_once_the_board_is_dear(level, rival, move):
    game = start(player(at=10, jail=0), player(owns=rival))
    assert bot(0, level).decide(game.table).action == move


def test_smartest_pays_no_fine_before_its_last_throw_for_doubles():
    game = start(player(at=10, jail=2), player())
    assert bot(0, "smartest").decide(game.table).action == a.Roll(0)


@pytest.mark.parametrize(("cash", "builds"), [(900, False), (9000, True)])
def test_expert_keeps_houses_from_a_rival_only_until_it_is_rich(cash, builds):
    hoarder = player(cash, at=7, owns="6=4 8=4 9=4 11=4 13=4 14=4 1=4 3=4")
    game = start(hoarder, player(cash, owns="21 23 24"), dice=[(1, 2)])
    game.apply(a.Roll(0))
    move = bot(0, "expert", trades=False).decide(game.table).action
    assert isinstance(move, a.Build) == builds


@every_level
@pytest.mark.parametrize("personality", ["gambler", "auction_shark", "opportunist"])
def test_a_bot_declines_no_deed_for_fun_that_it_would_bid_over_the_price_for(level, personality):
    flat, context = (
        flatten(start(player(), player(), player()).table),
        bot(0, level, personality).context,
    )
    for flat.turns, deed in product(range(1, 9), (6, 11, 15, 16, 21)):
        if policy.purchase(flat, context, None, deed) == policy.LIKES_AUCTIONS:
            assert bidding.top_bid(flat, context, context.style, deed) <= PRICES[deed]


@every_level
def test_rent_is_claimed_when_it_must_be_asked_for(level):
    game = start(player(at=36), player(owns="39"), dice=[(1, 2)], rent="ask")
    game.apply(a.Roll(0))
    assert bot(1, level).decide(game.table).action == a.Claim(1)


def in_debt(cash, owns, others="37=1 39=2"):
    """Seat 0 owes $600 on Boardwalk."""
    game = start(player(cash, at=36, owns=owns), player(owns=others), dice=[(1, 2)])
    game.apply(a.Roll(0))
    assert waiting(game)["for"] == "debt"
    return game


@pytest.mark.parametrize(
    ("cash", "owns", "left"),
    [
        (580, "1 24 16=3 18=3 19=3", "1m 16=3 18=3 19=3 24"),
        (490, "1 24 16=3 18=3 19=3", "1 16=3 18=3 19=3 24m"),
        (560, "6 8 9 16=3 18=3 19=3", "6m 8 9 16=3 18=3 19=3"),
        (550, "16=3 18=3 19=4", "16=3 18=3 19=3"),
    ],
)
def test_a_debt_is_raised_with_the_least_damage(cash, owns, left):
    game = in_debt(cash, owns)
    play(game, *raise_plan(game.table, 0, 600))
    assert (waiting(game)["for"], holdings(game, 0)) == ("manage", left)


@every_level
def test_hotels_are_sold_whole_when_the_bank_has_no_houses(level):
    game = in_debt(500, "1=5 3=5", "37=2 39=2 6=4 8=4 9=4 11=4 13=4 14=4 16=1 18=1 19=1")
    assert moves(game, bot(0, level))[0] == a.SellSet(0, 1)
    assert not game.table.players[0].out


@every_level
def test_a_bot_goes_bankrupt_only_when_it_must(level):
    short, enough = in_debt(479, "24"), in_debt(480, "24")
    assert raise_plan(short.table, 0, 600) is None
    assert moves(short, bot(0, level)) == [a.Bankrupt(0)]
    assert moves(enough, bot(0, level))[0] == a.Mortgage(0, 24)


@every_level
def test_every_personality_differs_at_every_level(level):
    assert len({style_of(level, personality) for personality in PERSONALITIES}) == 13


@pytest.mark.parametrize("level", ["normal", "smartest"])
def test_a_personality_moves_the_top_bid(level):
    table = (player(at=16), player(), player())
    low, usual, high = (
        top_bid(level, *table, personality=name)
        for name in ("opportunist", "balanced", "auction_shark")
    )
    assert low < usual < high


@pytest.mark.parametrize("names", [("genius", "balanced"), ("normal", "sly")])
def test_an_unknown_name_is_an_error_that_lists_the_known(names):
    with pytest.raises(ValueError, match=r"there is no .* choose from (easy|balanced)"):
        Bot(0, *names)
