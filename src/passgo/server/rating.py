"""Ratings, by OpenSkill. docs/my-page.md has the method."""

import math
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from openskill.models import PlackettLuce

from passgo.bots.profiles import RATINGS, Level
from passgo.rooms.state import Rating


class Skill(NamedTuple):
    """`mu` is the rating, and `sigma` how far off it may be."""

    mu: float
    sigma: float


#: The gap that makes a win e times as likely. As in chess, 400 points make it ten times.
SCALE = 400 / math.log(10)
START = Skill(RATINGS["normal"], 150)
#: A rating is provisional until it rests on this many games.
SETTLED_GAMES = 10

# `tau` keeps a rating able to follow someone who improves.
_MODEL = PlackettLuce(beta=SCALE / math.sqrt(2), tau=5)


def anchor(level: Level) -> Skill:
    return Skill(RATINGS[level], 0)


def after_win(skill: Skill, losers: Sequence[Skill]) -> Skill:
    """The winner has beaten each of the others, and they have lost to the winner alone.

    Rating the places would let someone gain by resigning, or by playing for second.
    """
    for loser in losers:
        skill = _duel(skill, loser)[0]
    return skill


def after_loss(skill: Skill, rivals: Sequence[Skill]) -> Skill:
    """Each rival who is still in counts by their chance to be the winner."""
    weights = [math.exp(rival.mu / SCALE) for rival in rivals]
    ends = [_duel(rival, skill)[1] for rival in rivals]
    return Skill(*(fmean(values, weights) for values in zip(*ends, strict=True)))


def shown(skill: Skill, games: int) -> Rating:
    return Rating(round(skill.mu), games < SETTLED_GAMES)


def _duel(winner: Skill, loser: Skill) -> list[Skill]:
    rated = _MODEL.rate([[_MODEL.rating(*winner)], [_MODEL.rating(*loser)]])
    return [Skill(each.mu, each.sigma) for (each,) in rated]
