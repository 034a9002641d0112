"""What a swap gains each side, over the range of cash that could go with it."""

from math import copysign, sqrt

import msgspec

from passgo.playout.fixed_lists import filled

#: Points on a curve: for a first look at many swaps, and for naming a price.
COARSE, FINE = 5, 11
#: No price is further than this from zero.
MOST_CASH = 50_000
#: Past either end, a gain is taken to change by at least this much for each dollar.
_LEAST_SLOPE = 0.5


class Curve(msgspec.Struct):
    """`cash` rises, and is what the bot pays. The gains are in dollars."""

    points: int = 0
    cash: list[int] = filled(FINE)
    mine: list[float] = filled(FINE, 0.0)
    theirs: list[float] = filled(FINE, 0.0)


def spread(curve: Curve, points: int, least: int, most: int, middle: int) -> None:
    """Space the points from `least` to `most`, most closely near `middle`."""
    least = min(max(least, -MOST_CASH), MOST_CASH)
    most = max(min(most, MOST_CASH), least + points)
    low = copysign(sqrt(abs(least - middle)), least - middle)
    high = copysign(sqrt(abs(most - middle)), most - middle)
    curve.points = points
    for point in range(points):
        root = low + (high - low) * point / (points - 1)
        curve.cash[point] = middle + round(root * abs(root))


def my_limit(curve: Curve, share: float) -> float:
    """The most cash at which the bot gains, and by at least `share` of the other's gain."""
    return _limit(curve, share, False)


def their_limit(curve: Curve, share: float) -> float:
    """The least cash that the other side would take, if they asked the same."""
    return -_limit(curve, share, True)


def _limit(curve: Curve, share: float, mirrored: bool) -> float:
    last_cash = last_lead = 0.0
    for step in range(curve.points):
        point = curve.points - 1 - step if mirrored else step
        cash = float(-curve.cash[point] if mirrored else curve.cash[point])
        own = curve.theirs[point] if mirrored else curve.mine[point]
        other = curve.mine[point] if mirrored else curve.theirs[point]
        lead = own - share * max(other, 0.0)
        if step > 0 and (last_lead < 0 or lead < 0 or step == curve.points - 1):
            slope = (last_lead - lead) / max(cash - last_cash, 1.0)
            if last_lead < 0:
                return last_cash + last_lead / max(slope, _LEAST_SLOPE)
            return cash + lead / (slope if lead < 0 else max(slope, _LEAST_SLOPE))
        last_cash, last_lead = cash, lead
    return last_cash


def gains_at(curve: Curve, cash: int) -> tuple[float, float]:
    """The bot's and the other side's. A curve of one point must be for that cash."""
    if curve.points == 1:
        return curve.mine[0], curve.theirs[0]
    point = 1
    while point < curve.points - 1 and curve.cash[point] < cash:
        point += 1
    low, high = curve.cash[point - 1], curve.cash[point]
    along = (cash - low) / max(high - low, 1)
    mine, theirs = curve.mine[point - 1], curve.theirs[point - 1]
    return mine + (curve.mine[point] - mine) * along, theirs + (
        curve.theirs[point] - theirs
    ) * along
