"""The differences between two positions that favour the first, and how much each counts."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from passgo.analysis.coach.figures import built_at_once, income, with_three_houses
from passgo.analysis.coach.position_after import copied
from passgo.engine.phrases import of_set
from passgo.playout import moves
from passgo.playout.deed_masks import (
    ALL_SETS,
    RAILROADS,
    STREETS,
    DeedMask,
    bits,
    deeds_in,
    first_bit,
    price_of,
)
from passgo.playout.flat_table import FlatTable, rivals_of
from passgo.playout.set_earnings import potential
from passgo.text.phrase import Argument, Phrase, phrase

#: A lesser cause is told too if it has this share of the largest one's weight.
_WORTH_TELLING = 0.5
#: With fewer buildings a street than this, what a set earns at once says little of its worth.
_WELL_BUILT = 2
#: With no model, a set is worth its rent from this many turns.
_TURNS_OF_RENT = 25


class Cause(NamedTuple):
    said: Phrase
    #: What it is about: the owners, buildings and mortgages of some sets, or else cash and cards.
    sets: DeedMask = 0
    #: With cash: the deeds that only the worse line mortgages to raise it.
    mortgages: DeedMask = 0


class Comparison(NamedTuple):
    seat: int
    now: FlatTable
    better: FlatTable
    worse: FlatTable
    #: The deed that the bank is selling, or 0.
    on_sale: int


def of_deeds(pair: Comparison) -> Iterator[Cause]:
    """One for each set of which the player holds more, and one for more rent from the rest."""
    seat, _, better, worse, _ = pair
    same_owners = 0
    for whole in ALL_SETS:
        if all(better.owner[deed] == worse.owner[deed] for deed in bits(whole)):
            same_owners |= whole
        elif better.held[seat] & whole & ~worse.held[seat] and (said := _of_set(pair, whole)):
            yield Cause(said, whole)
    more, less = income(better, seat), income(worse, seat)
    if more > less and income(better, seat, same_owners) > income(worse, seat, same_owners):
        yield Cause(phrase("coach.more_rent", amount=more, cash=less), same_owners)


def _of_set(pair: Comparison, whole: DeedMask) -> Phrase | None:
    seat, now, better, worse, on_sale = pair
    mine, name = better.held[seat] & whole, of_set(first_bit(whole))
    count, total = mine.bit_count(), whole.bit_count()
    rivals = bits(rivals_of(now, seat))
    # The rival who would hold most of it.
    rival = max(rivals, key=lambda at: (worse.held[at] & whole).bit_count())
    theirs = (worse.held[rival] & whole).bit_count()
    if not whole & STREETS:
        return _of_railroads_or_utilities(pair, whole, rival)
    if mine == whole and now.sets[seat] & whole:
        return phrase("coach.breaks", set=name)
    if mine == whole:
        return _earnings(better, seat, whole, "yours", {})
    if on_sale and (near := [at for at in rivals if whole & ~now.held[at] == 1 << on_sale]):
        return phrase("coach.blocks", other=near[0], space=on_sale, set=name)
    if theirs == total and now.sets[rival] & whole:
        return phrase("coach.breaks_theirs", other=rival, set=name)
    if theirs == total:
        return _earnings(worse, rival, whole, "theirs", {"other": rival})
    if count > max(1, (worse.held[seat] & whole).bit_count()):
        return phrase("coach.part_set", count=count, total=total, set=name)
    if theirs > max(1, (better.held[rival] & whole).bit_count()):
        return phrase("coach.their_part_set", other=rival, count=theirs, total=total, set=name)
    if on_sale and now.free & whole == whole:
        return phrase("coach.first_of_set", set=name)
    return _to_trade(pair, whole)


def _to_trade(pair: Comparison, whole: DeedMask) -> Phrase | None:
    seat, _, better, worse, _ = pair
    if (better.held[seat] & whole).bit_count() <= (worse.held[seat] & whole).bit_count():
        return None
    extra = better.held[seat] & whole & ~worse.held[seat]
    return phrase("coach.to_trade", deeds=[*deeds_in(extra)])


def _earnings(
    flat: FlatTable, owner: int, colour: DeedMask, whose: str, names: dict[str, Argument]
) -> Phrase:
    count, amount = built_at_once(flat, owner, colour)
    name = of_set(first_bit(colour))
    if count >= _WELL_BUILT * colour.bit_count():
        return phrase(f"coach.set.{whose}", set=name, amount=amount, count=count, **names)
    amount = with_three_houses(flat, owner, colour)
    return phrase(f"coach.set.{whose}_later", set=name, amount=amount, **names)


def _of_railroads_or_utilities(pair: Comparison, whole: DeedMask, rival: int) -> Phrase | None:
    """Of whoever's rent is more at stake."""
    seat, _, better, worse, _ = pair
    kind = "railroads" if whole == RAILROADS else "utilities"
    stakes: list[tuple[int, Phrase]] = []
    for owner, rich, poor in ((seat, better, worse), (rival, worse, better)):
        count = (rich.held[owner] & whole).bit_count()
        more, less = income(rich, owner, whole), income(poor, owner, whole)
        if more > less and count > (poor.held[owner] & whole).bit_count():
            whose: dict[str, Argument] = {} if owner == seat else {"other": owner}
            key = f"coach.{kind}.{'theirs' if whose else 'yours'}"
            stakes.append((more - less, phrase(key, count=count, amount=more, cash=less, **whose)))
    if stakes:
        return max(stakes, key=lambda stake: stake[0])[1]
    # Mortgaged deeds earn nothing yet, but all four railroads are still worth naming.
    if (count := (better.held[seat] & whole).bit_count()) > max(
        1, (worse.held[seat] & whole).bit_count()
    ):
        return phrase(f"coach.{kind}.held", count=count)
    return _to_trade(pair, whole)


def largest(
    pair: Comparison, causes: Sequence[Cause], judge: Callable[[list[FlatTable]], list[float]]
) -> list[Cause]:
    """The one or two that count most, by what `judge` makes of each difference on its own.

    Each is added to the worse position and taken from the better, since they depend on each other.
    """
    if len(causes) < 2:
        return list(causes)
    mixed = [pair.better, pair.worse]
    for cause in causes:
        mixed += [_mixed(pair.worse, pair.better, cause), _mixed(pair.better, pair.worse, cause)]
    better, worse, *judged = judge(mixed)
    weights = [
        added - worse + better - taken
        for added, taken in zip(judged[::2], judged[1::2], strict=True)
    ]
    first, second, *_ = sorted(range(len(causes)), key=lambda at: -weights[at])
    both = weights[second] > _WORTH_TELLING * abs(weights[first])
    return [causes[first], causes[second]] if both else [causes[first]]


def _mixed(base: FlatTable, source: FlatTable, cause: Cause) -> FlatTable:
    """`base`, with what the cause is about taken from `source`."""
    flat = copied(base)
    if not cause.sets:
        flat.cash, flat.cards = source.cash.copy(), source.cards.copy()
    for deed in bits(cause.sets):
        if flat.owner[deed] != source.owner[deed]:
            if flat.level[deed]:
                moves.set_level(flat, deed, 0)
            moves.hand_over(flat, 1 << deed, source.owner[deed])
        if flat.level[deed] != source.level[deed]:
            moves.set_level(flat, deed, source.level[deed])
    taken = cause.sets | cause.mortgages
    flat.mortgaged = flat.mortgaged & ~taken | source.mortgaged & taken
    flat.houses, flat.hotels = max(0, flat.houses), max(0, flat.hotels)
    return flat


def plain_lead(flat: FlatTable, seat: int) -> float:
    """For judging with no model: the player's assets and sets, less those of a mean rival."""

    def assets(at: int) -> float:
        deeds = price_of(flat.held[at]) - price_of(flat.held[at] & flat.mortgaged) / 2
        return flat.cash[at] + deeds + flat.built[at] + _TURNS_OF_RENT * potential(flat.sets[at])

    return assets(seat) - sum(map(assets, bits(rivals_of(flat, seat)))) / max(1, flat.playing - 1)
