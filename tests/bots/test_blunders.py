"""Plain blunders that no bot from Normal up makes, tried in positions from real games."""

from functools import cache
from itertools import islice
from random import Random

import pytest
from msgspec.structs import replace

from passgo.bots.profiles import LEVELS, PERSONALITIES
from passgo.engine import actions as a
from passgo.engine.board import DEEDS, INTEREST, MORTGAGE, SET_OF, SPACES
from passgo.engine.decisions import Auction, Buying, Managing
from passgo.engine.game import Game
from tests.bots.kit import bot, goods, moves, tables_of
from tests.engine.kit import player, start

pytestmark = pytest.mark.parametrize("level", LEVELS[1:])


@cache
def tables():
    return [
        table for count in (2, 3, 4, 6) for table in islice(tables_of(count, "slips"), 0, 360, 9)
    ]


def cases(level, **settings):
    """A table whose player on turn has thrown, a source of chance, and a personality."""
    for number, table in enumerate(tables()):
        random, table = Random(f"{level}:{number}"), table.copy()  # noqa: PLW2901
        table.settings = replace(table.settings, **settings)
        table.stack = [Managing(table.turn)]
        yield table, random, random.choice(("balanced", random.choice(PERSONALITIES)))


def landed(table, random):
    """The player on turn stops on a deed, which is put back in the bank if need be."""
    bare = [deed for deed in DEEDS if not table.set_is_built(deed)]
    deed = random.choice([deed for deed in bare if table.owner[deed] is None] or bare)
    table.owner[deed], table.mortgaged[deed] = None, False
    table.players[table.turn].at, table.players[table.turn].jail = deed, None
    table.stack.append(Buying(table.turn, deed))
    return Game.from_table(table), deed


def chase(game, bidder, seat):
    """A rich rival raises by one step for as long as the bot bids. Gives the bot's moves."""
    table, made = game.table, []
    rival = table.seats_after(seat)[0]
    table.players[rival].cash += 20_000
    while isinstance(auction := table.decision, Auction):
        mover = auction.waiting[0]
        if mover == seat:
            made.append(
                (game.waiting().least, table.players[seat].cash, bidder.decide(table).action)
            )
            game.apply(made[-1][-1])
        else:
            game.apply(a.Bid(rival, game.waiting().least) if mover == rival else a.Pass(mover))
    return made


def test_it_never_passes_under_the_mortgage_value_with_the_cash_to_pay(level):
    for table, random, personality in cases(level):
        game, deed = landed(table, random)
        game.apply(a.Decline(table.turn))
        seat = random.choice(table.seats_in())
        least, cash, last = chase(game, bot(seat, level, personality), seat)[-1]
        assert last == a.Pass(seat)
        assert least > min(MORTGAGE[deed], cash), (deed, game.position())


def test_it_never_bids_over_the_price_of_a_deed_that_it_has_just_declined(level):
    declined = 0
    for table, random, personality in cases(level):
        for each in table.players:
            each.cash = 0 if each.out else random.choice((each.cash, random.randrange(250)))
        game, deed = landed(table, random)
        seat = table.turn
        buyer = bot(seat, level, personality)
        while isinstance(game.table.decision, Buying):
            game.apply(buyer.decide(game.table).action)
        # After a restart, too.
        bidder = random.choice((buyer, bot(seat, level, personality)))
        bids = [getattr(move, "amount", 0) for *_, move in chase(game, bidder, seat)]
        assert max(bids, default=0) <= SPACES[deed].price
        declined += bool(bids)
    assert declined >= 10


def terms(table, level, personality, seat, other, give=(), take=()):
    """The cash that a fresh bot in `seat` would pay `other` for what they give and take."""
    asked = a.Offer(other, seat, goods(*give), goods(*take))
    offer = bot(seat, level, personality).name_terms(table, asked).offer
    return offer.take.cash - offer.give.cash if offer and offer.give.deeds == give else None


def test_it_never_pays_more_for_a_deed_than_it_would_at_once_sell_it_back_for(level):
    compared = 0
    for table, random, personality in cases(level):
        seller, seat = table.turn, random.choice(table.seats_after(table.turn))
        deeds = [deed for deed in table.deeds_of(seller) if not table.set_is_built(deed)]
        deed = random.choice(deeds or [None])
        if deed is None or not (paid := terms(table, level, personality, seat, seller, (deed,))):
            continue
        game = Game.from_table(table)
        game.apply(a.Offer(seller, seat, goods(deed), goods(cash=paid)))
        game.apply(a.Accept(seat))
        game.table.players[seller].cash += INTEREST[deed]
        game.apply(a.Offer(seller, seat, goods(cash=paid - 1), goods(deed)))
        answer = bot(seat, level, personality).decide(game.table).action
        assert not isinstance(answer, a.Accept), (deed, paid, game.position())
        compared += 1
    assert compared > 60


def test_it_sells_nobody_a_deed_for_less_than_it_has_just_paid_the_bank(level):
    compared = 0
    for table, random, personality in cases(level, purchase="auction_all"):
        game, deed = landed(table, random)
        seat, buyer = table.seats_after(table.turn)[0], table.turn
        game.apply(a.Decline(buyer))
        trial, bidder = game.copy(), bot(seat, level, personality)
        bids = [move for *_, move in chase(trial, bidder, seat) if isinstance(move, a.Bid)]
        if bids:
            table = trial.table  # noqa: PLW2901
            table.owner[deed], table.players[buyer].cash = seat, 5000
            trial.apply(a.Offer(buyer, seat, goods(cash=bids[-1].amount - 1), goods(deed)))
            assert not isinstance(bidder.decide(table).action, a.Accept)
            compared += 1
    assert compared > 100


@pytest.mark.parametrize(
    ("deed", "partner"), [(16, 18), (6, 8), (21, 23), (31, 32), (1, 3), (5, 15)]
)
def test_no_deed_can_be_bought_from_one_bot_and_sold_to_another_at_a_great_profit(
    level, deed, partner
):
    rich, holder = player(1000), player(1000, owns=str(partner))
    loose = start(player(2000), player(1000, owns=str(deed)), holder, rich).table
    cost = -terms(loose, level, "balanced", 1, 0, take=(deed,))
    bought = start(player(2000 - cost, owns=str(deed)), player(1000 + cost), holder, rich).table
    assert terms(bought, level, "balanced", 2, 0, (deed,)) - cost <= 150


def test_it_does_not_give_orange_for_brown_and_a_little_cash(level):
    game = start(
        player(1000, owns="1 16 18"), player(1000, owns="3 19"), player(1000), player(1000)
    )
    game.apply(a.Offer(0, 1, goods(1, cash=510), goods(19)))
    assert not isinstance(bot(1, level).decide(game.table).action, a.Accept)


def test_it_pays_much_less_for_a_set_when_the_bank_has_no_houses(level):
    def price(built):
        table = start(player(owns="16 18 19"), player(2500), player(owns=built), player()).table
        return terms(table, level, "balanced", 1, 0, (16, 18, 19))

    hotels, houses = ("1=5 3=5 6=5 8=5 9=5 11=5 13=5 14=5", "1=4 3=4 6=4 8=4 9=4 11=4 13=4 14=4")
    assert price(houses) < 0.8 * price(hotels)


def test_a_buyer_who_holds_little_cash_gets_no_set_cheaply(level):
    """Their other deeds could be mortgaged to build."""
    spare = "5 12 21 26 28 31 39"
    game = start(player(500, owns=f"16 18 {spare}"), player(900, owns="19"), player(), player())
    game.apply(a.Offer(0, 1, goods(cash=500), goods(19)))
    assert not isinstance(bot(1, level).decide(game.table).action, a.Accept)


def test_it_takes_a_railroad_at_less_than_its_mortgage_value_when_far_ahead(level):
    leader = player(1616, owns="1=5 3=5 11=5 13=5 14=5 25 35 37 39")
    game = start(player(214, at=2), leader, player(219, owns="16 18 19"), dice=[(1, 2)])
    for action in (a.Roll(0), a.Decline(0), a.Bid(0, 80)):
        game.apply(action)
    assert isinstance(moves(game, bot(1, level), 1)[0], a.Bid)


def on_the_last_orange(*more):
    seats = player(1200, at=10, owns="16 39"), player(900, owns="18 13 24"), player(), player()
    game = start(*seats, dice=[(4, 5)])
    for action in (a.Roll(0), *more):
        game.apply(action)
    return game


def test_a_rival_who_stands_on_the_last_deed_of_a_set_is_taken_to_have_it(level):
    def answers(*more):
        for cash in range(0, 1001, 50):
            game = on_the_last_orange(*more)
            game.apply(a.Offer(0, 1, goods(39, cash=cash), goods(18)))
            yield isinstance(bot(1, level).decide(game.table).action, a.Accept)

    assert sum(answers()) <= sum(answers(a.Buy(0))) + 2 < 15


def test_terms_named_before_the_throw_lapse_when_it_reaches_the_last_deed_of_the_set(level):
    seats = player(1200, at=10, owns="16 39"), player(900, owns="18 13 24"), player(), player()
    for throw, holds in ((4, 5), False), ((1, 3), True):
        game, seller = start(*seats, dice=[throw]), bot(1, level)
        offer = seller.name_terms(game.table, a.Offer(0, 1, goods(39), goods(18))).offer
        game.apply(a.Roll(0))
        game.apply(offer)
        assert isinstance(seller.decide(game.table).action, a.Accept) == holds


def test_a_bot_that_stands_on_the_last_deed_of_its_set_does_not_sell_the_rest(level):
    game = start(player(1200, owns="39"), player(900, at=10, owns="16 18"), player(), player())
    game.table.turn, game.table.stack = 1, [Managing(1), Buying(1, 19)]
    assert (terms(game.table, level, "balanced", 1, 0, (39,), (18,)) or -9999) < -700


@pytest.mark.parametrize("cash", [1747, 2200, 3000])
def test_a_set_is_not_left_bare_with_cash_that_no_rent_could_claim(level, cash):
    game = start(
        player(385, at=1, owns="1m 15 16m 21 23 28 32 34"),
        player(15, at=37, owns="6=4 8=5 9=4 26m 29m 31m 35m"),
        player(cash, at=10, owns="19 25 37 39"),
        player(33, at=32, owns="3m 11=1 13 14=1"),
        turn=2,
        dice=[(4, 6)],
    )
    moves(game, bot(2, level, trades=False), 2)
    assert game.table.level[37] + game.table.level[39] >= 5


def test_a_rich_bot_buys_into_a_colour_that_it_collects(level):
    bought = 0
    for before, random, _ in cases(level):
        game, deed = landed(before, random)
        table, seat = game.table, before.turn
        for each in table.players:
            each.cash = 2000
        if SPACES[deed].house_price and seat in (table.owner[other] for other in SET_OF[deed]):
            assert bot(seat, level).decide(table).action == a.Buy(seat)
            bought += 1
    assert bought > 20
