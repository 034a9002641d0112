"""The dice and shuffles, against the method that docs/fair-dice.md prints."""

import re
from collections import Counter
from pathlib import Path

import pytest

from passgo.engine.board import DECKS
from passgo.engine.dice_and_decks import seeded_throw, shuffled
from passgo.engine.game import Game
from tests.engine.kit import player, start

MANUAL = (Path(__file__).parents[2] / "docs" / "fair-dice.md").read_text(encoding="utf-8")
SEEDS = ["", "pass go", "Zoë 🎲", "longer than one block of SHA-256 " * 3]


@pytest.fixture(scope="module")
def manual():
    """The manual's own functions, which share no code with the engine."""
    names = {}
    exec(re.search(r"```python\n(import hashlib.*?)```", MANUAL, re.DOTALL)[1], names)
    return names


@pytest.mark.parametrize("seed", SEEDS)
def test_a_game_throws_and_shuffles_as_the_manual_says(manual, seed):
    luck = Game(2, seed=seed, position={}).luck
    assert [luck.throw() for _ in range(200)] == [manual["throw"](seed, n) for n in range(200)]
    for deck, cards in DECKS.items():
        assert list(luck.piles[deck].cards) == manual["shuffle"](seed, deck, cards)


@pytest.mark.parametrize("deck", DECKS)
def test_the_manual_lists_the_decks_in_their_unshuffled_order(deck):
    row = re.search(rf"^\| `{deck}` \| (`advance_0`.*) \|$", MANUAL, re.MULTILINE)[1]
    assert tuple(re.findall(r"`(\w+)`", row)) == DECKS[deck]


def test_the_method_never_changes():
    """Saved games and records depend on these values."""
    assert [seeded_throw("pass go", n) for n in (0, 1, 2, 31, 32)] == [
        (6, 1),
        (6, 4),
        (1, 3),
        (4, 5),
        (2, 6),
    ]
    assert shuffled("pass go", "chance")[:3] == ["next_utility", "back_3", "advance_0"]
    assert shuffled("pass go", "chest")[:3] == ["pay_50", "pay_100", "collect_50"]


def test_listed_throws_stand_in_for_the_first_of_the_seed():
    luck = Game(2, seed="pass go", position={}, dice=[(6, 6), (1, 1)]).luck
    assert [luck.throw() for _ in range(3)] == [(6, 6), (1, 1), seeded_throw("pass go", 2)]


def test_listed_and_held_cards_leave_the_rest_in_shuffled_order():
    game = start(player(jail_cards=["chest"]), player(), chest=["pay_50", "collect_10"])
    rest = shuffled("", "chest")
    for card in ("pay_50", "collect_10", "jail_card"):
        rest.remove(card)
    assert list(game.luck.piles["chest"].cards) == ["pay_50", "collect_10", *rest]


def test_all_36_throws_are_equally_likely():
    counts = Counter(seeded_throw("fair", n) for n in range(36_000))
    assert len(counts) == 36
    # Chi-squared with 35 degrees of freedom passes 66.6 once in a thousand.
    assert sum((count - 1000) ** 2 / 1000 for count in counts.values()) < 66.6


def test_a_card_is_equally_likely_at_each_depth():
    counts = Counter(shuffled(str(seed), "chance").index("back_3") for seed in range(3200))
    # Chi-squared with 15 degrees of freedom passes 37.7 once in a thousand.
    assert sum((counts[depth] - 200) ** 2 / 200 for depth in range(16)) < 37.7
