"""Bots of every kind through whole games."""

from collections import Counter

import pytest

from benchmarks.soak import TurnLength, random_setup
from passgo.bots.bot import Bot
from passgo.bots.profiles import LEVELS
from passgo.engine.actions import Counter as CounterOffer
from passgo.engine.actions import Offer
from passgo.engine.decisions import waited_on
from passgo.engine.dice_and_decks import Pile
from passgo.engine.game import Game
from passgo.lab import referee
from tests.bots.kit import bot, shipped
from tests.bots.manners import Manners


def played(game, bots, turns=150):
    actions = []
    referee.play(game, bots, turns, [lambda action, _: actions.append(action)])
    return actions


def test_bots_keep_the_rules_and_their_manners_under_random_settings():
    seen = Counter()
    for number in range(60):
        game, bots, levels, people = random_setup(f"test:{number}", shipped())
        manners = Manners(game.table, levels, people)
        referee.play(game, bots, 200, [manners, TurnLength(game.table)])
        seen += manners.seen
    assert min(seen[kind] for kind in ("claims", "managing", "offers to people", "deals")) > 100
    assert seen["third asks"] > 10


@pytest.mark.slow
def test_expert_never_completes_a_rivals_set_without_one_of_its_own():
    seen = Counter()
    levels = ["expert", "normal", "expert", "smartest"]
    for number in range(30):
        game = Game(4, seed=f"guard:{number}")
        manners = Manners(game.table, levels, ())
        bots = [bot(seat, level, "trader") for seat, level in enumerate(levels)]
        referee.play(game, bots, 150, [manners])
        seen += manners.seen
    assert seen["sets from Expert"] >= 10


@pytest.mark.parametrize("level", LEVELS)
def test_a_choice_does_not_depend_on_the_seed_or_the_decks(level):
    """Twins see the same game, but theirs has other dice to come and other cards on top."""
    game = Game(3, seed="real")
    bots, twins = ([bot(seat, level, "gambler") for seat in range(3)] for _ in range(2))
    while game.table.stack and game.table.turns < 100:
        other = game.copy()
        other.luck.seed = f"other:{game.luck.thrown}"
        for deck in other.luck.piles:
            other.luck.piles[deck] = Pile.deal(other.luck.seed, deck, (), card_held=False)
        assert other.save() != game.save()
        other.table.stack = game.table.stack.copy()
        seat = waited_on(game.table.decision)[0]
        choice = bots[seat].decide(game.table)
        assert twins[seat].decide(other.table) == choice
        game.apply(choice.action)
    assert game.table.turns > 50


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_that_has_lost_its_memory_still_plays_legally(level):
    """As after a restart of the server, but at every move."""
    game, moves = Game(3, {"preset": "rulebook"}, seed="restart"), 0
    while game.table.stack and moves < 400:
        seat = waited_on(game.table.decision)[0]
        game.apply(bot(seat, level, trades=moves % 3 == 0).decide(game.table).action)
        moves += 1
    assert game.table.turns > 30


def test_smartest_is_expert_without_a_model_and_not_with_one():
    def game_of(level, model):
        return played(Game(3, seed="same"), [Bot(seat, level, model=model) for seat in range(3)])

    assert game_of("smartest", None) == game_of("expert", None) == game_of("expert", shipped())
    assert game_of("smartest", shipped()) != game_of("expert", None)


def test_a_stand_in_makes_no_deals():
    bots = [bot(0, "normal", "trader", trades=False), *(bot(s, "normal", "trader") for s in (1, 2))]
    actions = played(Game(3, seed="away"), bots)
    assert any(isinstance(action, Offer) and action.to == 0 for action in actions)
    kinds = {type(action).__name__ for action in actions if action.seat == 0}
    assert not kinds & {"Accept", Offer.__name__, CounterOffer.__name__}
