"""Is this deal fair?"""

import pytest

from passgo.analysis.deal_check import EVEN, check_deal
from passgo.analysis.trial_game import BadQuestion
from passgo.bots.learned.model import SHIPPED, Model
from passgo.engine.actions import Goods, Mortgage, Offer
from passgo.engine.formats.position import write_position
from passgo.engine.game import Game
from passgo.text.english import english

MODEL = Model.load(SHIPPED)
NEW_YORK, ILLINOIS = 19, 24
#: Seats 0 and 1 each hold the deed that the other's set lacks.
HELD = {0: (16, 18, ILLINOIS, 5), 1: (21, 23, NEW_YORK, 15), 2: (11, 13, 31, 37), 3: (6, 8, 26, 39)}


def table_with(cash=(900, 900, 900, 900), changes=None, **position):
    deeds = {str(deed): {"owner": seat} for seat, held in HELD.items() for deed in held}
    players = [{"cash": each} for each in cash]
    return Game(
        4, position={"players": players, "deeds": deeds | (changes or {}), **position}
    ).table


def buying(cash=0, give=()):
    return Offer(0, 1, Goods(max(cash, 0), give), Goods(max(-cash, 0), (NEW_YORK,)))


def lead(check):
    maker, other = (check.after[side.seat] - check.before[side.seat] for side in check.sides)
    return maker - other


def test_a_set_for_nothing_favours_whoever_gets_it_and_builds_on_it():
    table = table_with(turn=2)
    unchanged = table.copy()
    check = check_deal(table, buying(), MODEL)
    assert check.favours == 0
    assert check.after[0] > check.before[0] + 0.1
    assert [sum(check.before), sum(check.after)] == pytest.approx([1, 1], abs=0.001)
    assert [(side.completes, side.builds > 0) for side in check.sides] == [
        (["orange"], True),
        ([], False),
    ]
    assert table == unchanged


@pytest.mark.parametrize("give", [(), (ILLINOIS,), (ILLINOIS, 5)])
def test_at_the_fair_price_the_deal_is_even_from_either_side(give):
    table = table_with(cash=(1500, 900, 900, 900))
    fair = check_deal(table, buying(0, give), MODEL).fair
    offer = buying(fair.cash, give)
    at_price = check_deal(table, offer, MODEL)
    assert (fair.even, at_price.favours, at_price.after) == (True, None, fair.chances)
    assert at_price.fair == fair
    assert check_deal(table, buying(fair.cash - 300, give), MODEL).favours == 0
    assert check_deal(table, buying(min(fair.cash + 300, 1500), give), MODEL).favours == 1
    mirrored = check_deal(table, Offer(1, 0, offer.take, offer.give), MODEL)
    assert (mirrored.after, mirrored.fair.cash) == (fair.chances, -fair.cash)


def mortgaged(seat, *spared):
    return {str(d): {"owner": seat, "mortgaged": d not in spared} for d in HELD[seat]}


def test_it_says_that_no_cash_is_fair_only_when_none_is():
    table = table_with(cash=(15, 120, 900, 900), changes=mortgaged(0) | mortgaged(1, NEW_YORK))
    fair = check_deal(table, buying(), MODEL).fair
    assert (fair.even, fair.cash, fair.borrows) == (False, 15, False)
    assert all(lead(check_deal(table, buying(cash), MODEL)) >= EVEN for cash in range(-120, 16, 15))


def test_a_price_beyond_the_cash_in_hand_is_raised_by_mortgages_that_the_rules_allow():
    table = table_with(cash=(75, 120, 900, 900))
    fair = check_deal(table, buying(), MODEL).fair
    assert (fair.even, fair.borrows, fair.cash > 75) == (True, True, True)
    # The set that the deal completes is mortgaged last, and the deed that is bought never.
    for cash, deeds in [(75, []), (295, [5, ILLINOIS]), (475, [5, 16, 18, ILLINOIS])]:
        check = check_deal(table, buying(cash), MODEL)
        assert [side.mortgages for side in check.sides] == [deeds, []]
        game = Game(4, position=write_position(table))
        for deed in deeds:
            game.apply(Mortgage(0, deed))
        assert game.check(buying(cash)) is None
        assert check_deal(game.table, buying(cash), MODEL).after == check.after
    assert check_deal(table, buying(480), MODEL).fault.args == {"player": 0, "amount": 5}
    assert check_deal(table, buying(400, give=(5,)), MODEL).fault.args["amount"] == 25


def test_houses_that_need_no_deal_are_not_credited_to_it():
    table = table_with(changes={"19": {"owner": 0}, "12": {"owner": 0}, "28": {"owner": 1}})
    check = check_deal(table, Offer(0, 1, Goods(deeds=(12,)), Goods(deeds=(28,))), MODEL)
    assert check.sides[0].builds > 0
    assert check.after == pytest.approx(check.before, abs=EVEN)


def test_a_side_that_is_short_is_named_and_the_price_leaves_it_the_fees():
    table = table_with(cash=(50, 900, 900, 900), changes=mortgaged(0) | mortgaged(1))
    check = check_deal(table, buying(45), MODEL)
    assert (check.fault.args, check.after, check.sides[0].fees) == (
        {"player": 0, "amount": 5},
        None,
        10,
    )
    assert check.fair.cash <= 40
    assert check_deal(table, buying(40), MODEL).fault is None


def test_with_no_model_it_gives_the_sets_and_the_building():
    check = check_deal(table_with(), buying(), None)
    assert (check.before, check.after, check.favours, check.fair) == (None,) * 4
    assert check.sides[0].completes == ["orange"]
    assert check.sides[0].builds > 0


@pytest.mark.parametrize(
    ("offer", "said"),
    [
        (Offer(0, 2, take=Goods(deeds=(NEW_YORK,))), "do not hold"),
        (Offer(0, 1, give=Goods(100)), "at least one deed"),
        (Offer(0, 0, give=Goods(deeds=(5,))), "yourself"),
        (Offer(7, 0, take=Goods(deeds=(5,))), "player"),
        (Offer(0, 9, give=Goods(deeds=(5,))), "player"),
    ],
)
def test_a_deal_that_no_cash_could_mend_is_refused(offer, said):
    with pytest.raises(BadQuestion) as refused:
        check_deal(table_with(), offer, MODEL)
    assert said in english(refused.value.phrase)
