"""Where one token's rolls end, against the published table in landing.json.

A space may be off by four standard errors plus `CYCLING`, in percentage points.

The error comes from the spread between games, not from the binomial formula: one game's rolls are
not independent, and its shuffle favours some spaces throughout. With 199 degrees of freedom, a
right engine passes four errors on one of 40 spaces for under 0.4% of seeds.

The table draws each card independently, while a real deck cycles and lacks its jail card while
somebody holds it. `CYCLING` allows for that. A separate simulation of 40 million rolls with real
decks put the largest such gap at 0.02 points.

The tolerance comes to 0.10 to 0.19 points. Dropping the three-doubles rule moves jail by 0.35.
"""

import json
from pathlib import Path
from statistics import fmean, stdev

import pytest

from passgo.engine.actions import Decline, EndTurn, PayFine, Roll, UseCard
from passgo.engine.game import Game
from passgo.engine.view import ForBuy, ForManage

TABLE = json.loads((Path(__file__).parent / "landing.json").read_bytes())["percent"]
IN_JAIL = 40
GAMES, ROLLS = 200, 1000
#: Rolls left uncounted, so that starting on GO does not show.
WARM_UP = 50
CYCLING = 0.03


def landings(seed):
    """Where each roll of seat 0 ends. Nobody buys, and everyone leaves jail at once."""
    game = Game(2, {"auctions": False, "starting_cash": 10_000}, seed=seed)
    while True:
        asked = game.waiting()
        (seat,) = asked.seats
        token = game.table.players[seat]
        if isinstance(asked, ForBuy):
            game.apply(Decline(seat))
        elif isinstance(asked, ForManage):
            game.apply(EndTurn(seat))
        elif token.jail is not None:
            game.apply(UseCard(seat) if token.jail_cards else PayFine(seat))
        else:
            game.apply(Roll(seat))
            if seat == 0:
                token = game.table.players[seat]
                yield token.at if token.jail is None else IN_JAIL


def percentages(seed):
    ends = landings(seed)
    spaces = [next(ends) for _ in range(WARM_UP + ROLLS)][WARM_UP:]
    return [100 * spaces.count(space) / ROLLS for space in range(len(TABLE))]


def gaps():
    """Each space, with its distance from the table and its tolerance."""
    games = [percentages(f"landing {number}") for number in range(GAMES)]
    for space, shares in enumerate(zip(*games, strict=True)):
        yield space, fmean(shares) - TABLE[space], 4 * stdev(shares) / GAMES**0.5 + CYCLING


@pytest.mark.slow
def test_landings_agree_with_the_published_table():
    assert [(space, gap) for space, gap, tolerance in gaps() if abs(gap) > tolerance] == []
