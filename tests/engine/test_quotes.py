"""A quote says what the deal then does."""

import random

from passgo.engine import actions as a
from passgo.engine.decisions import Bill, Proposal
from passgo.engine.events import CardDrawn
from tests.engine.kit import cash, only, play, player, start
from tests.engine.random_play import random_action, random_deal, random_game


def test_a_deal_that_covers_a_debt_is_quoted_with_the_debt_paid():
    game = start(player(100, at=36, owns="5m"), player(owns="37=1 39=2"), dice=[(1, 2)])
    play(game, a.Roll(0))
    mine, theirs = game.quote(a.Offer(0, 1, a.Goods(deeds=(5,)), a.Goods(505))).sides
    assert (mine.cash_after, mine.settled, mine.fees) == (5, -600, 0)
    assert (theirs.cash_after, theirs.settled, theirs.fees) == (1585, 600, 10)


def test_any_deal_leaves_the_cash_that_was_quoted():
    deals = debts_paid = with_fees = 0
    for seed in range(60):
        rng = random.Random(seed)
        game = random_game(rng, rich=True)
        for _ in range(80):
            if not (decision := game.table.decision):
                break
            verb = rng.choice(("accept", "counter")) if isinstance(decision, Proposal) else "offer"
            for _ in range(10 if isinstance(decision, Bill) else 1):
                deal = random_deal(rng, game, verb, game.waiting().seats[0])
                if game.check(deal):
                    continue
                before, sides, real = game.save(), game.quote(deal).sides, game.copy()
                assert game.save() == before
                answer = [] if verb == "accept" else [a.Accept(sides[1].seat)]
                if not only(CardDrawn, play(real, deal, *answer)):
                    assert [s.cash_after for s in sides] == [cash(real)[s.seat] for s in sides]
                    deals += 1
                    debts_paid += any(side.settled for side in sides)
                    with_fees += any(side.fees for side in sides)
            game.apply(random_action(rng, game))
    assert min(deals / 20, debts_paid, with_fees) > 20
