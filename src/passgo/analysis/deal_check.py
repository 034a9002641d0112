"""Is this deal fair? Each player's chance without it and with it, and the cash that evens it."""

from collections.abc import Callable
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from passgo.analysis.coach.position_after import dealt
from passgo.analysis.trial_game import BadQuestion
from passgo.bots import policy
from passgo.bots.bot_context import context_of
from passgo.bots.heuristic.raising_cash import raise_cash
from passgo.bots.learned.model import Model, with_debts_paid
from passgo.bots.live.deal_sides import with_cash
from passgo.engine.actions import Offer
from passgo.engine.board import MORTGAGE
from passgo.engine.deal_quote import sets_completed
from passgo.engine.rules import trade
from passgo.engine.table import Table
from passgo.playout.deed_masks import bits, mask_of
from passgo.playout.flat_table import FlatTable, flatten
from passgo.text.phrase import Phrase, phrase

#: Two gains that differ by less than this count as the same.
EVEN = 0.01
#: A fair price is a multiple of this, unless it is all that a side can pay.
_STEP = 10
#: Bounds on the work: prices tried across the whole range, prices tried to close in on the fair
#: one, and a bot's plans in one spell of building.
_SPREAD, _CLOSING, _PLANS = 4, 6, 3


class DealSide(msgspec.Struct):
    seat: int
    #: For the mortgaged deeds that this side receives.
    fees: int
    #: The deeds that this side must first mortgage, to pay.
    mortgages: list[int]
    #: The sets that the deal completes for this side.
    completes: list[str]
    #: What it would then spend on buildings. Null if the deal cannot be paid for.
    builds: int | None


class FairPrice(msgspec.Struct):
    """The cash, in place of the deal's own, that brings the two sides' gains nearest together."""

    #: From the offer's maker to the other side. Negative is the other way.
    cash: int
    #: False if no cash that the sides hold or can borrow makes the gains the same.
    even: bool
    #: Whether a side must mortgage a deed to pay it.
    borrows: bool
    chances: list[float]


class DealCheck(msgspec.Struct):
    #: The offer's maker first.
    sides: list[DealSide]
    #: Who cannot pay for the deal, if anyone.
    fault: Phrase | None
    #: By seat, after both sides have built. These and the rest are null with no model.
    before: list[float] | None = None
    #: Null with a fault.
    after: list[float] | None = None
    #: The side that comes out better. Null if the deal is even.
    favours: int | None = None
    fair: FairPrice | None = None


class _Outcome(NamedTuple):
    #: Empty with no model.
    chances: list[float]
    #: By seat.
    builds: dict[int, int]
    mortgages: dict[int, list[int]]


def check_deal(table: Table, offer: Offer, model: Model | None) -> DealCheck:
    """For any two players, whoever's move it is. Raises `BadQuestion` if no cash could mend it."""
    cash, pair = offer.give.cash - offer.take.cash, (offer.seat, offer.to)
    bare = _check_goods(table, _priced(offer, 0))
    means = [_means(table, side) for side in bare]
    faults = (
        phrase("analysis.short", player=seat, amount=paid - most)
        for seat, paid, most in zip(pair, (cash, -cash), means, strict=True)
        if paid > most
    )
    fault = next(faults, None)

    @cache
    def outcome(price: int) -> _Outcome:
        priced = trade.sides(table, _priced(offer, price))
        after = dealt(table, priced)
        mortgages = {side.seat: _borrow(after, side) for side in priced}
        return _Outcome(*_after_building(with_debts_paid(after, table), pair, model), mortgages)

    made = _Outcome([], {}, {}) if fault else outcome(cash)
    sides = [
        DealSide(
            side.seat,
            side.fees(table),
            made.mortgages.get(side.seat, []),
            sets_completed(table, side),
            made.builds.get(side.seat),
        )
        for side in bare
    ]
    if not model:
        return DealCheck(sides, fault)
    # They build without the deal too, or it would get the credit for houses that need no deal.
    before, _ = _after_building(with_debts_paid(flatten(table), table), pair, model)

    def lead(price: int) -> float:
        """How much more the maker gains than the other side."""
        maker, other = (outcome(price).chances[seat] - before[seat] for seat in pair)
        return maker - other

    check = DealCheck(sides, fault, before)
    if not fault:
        check.after = made.chances
        if abs(lead(cash)) >= EVEN:
            check.favours = pair[lead(cash) < 0]
    least, most = -means[1], means[0]
    if least <= most:
        in_hand = [min(most, _in_hand(table, side)) for side, most in zip(bare, means, strict=True)]
        price = _fairest(lead, least, most, (-in_hand[1], in_hand[0]))
        # The search can miss a narrow stretch, but must never deny that this very deal is even.
        if not fault and abs(lead(cash)) < EVEN <= abs(lead(price)):
            price = cash
        chances, _, mortgages = outcome(price)
        check.fair = FairPrice(price, abs(lead(price)) < EVEN, any(mortgages.values()), chances)
    return check


def _priced(offer: Offer, cash: int) -> Offer:
    give, take = with_cash(offer.give, offer.take, cash)
    return replace(offer, give=give, take=take)


def _check_goods(table: Table, offer: Offer) -> tuple[trade.Side, trade.Side]:
    if offer.seat not in table.seats_in():
        raise BadQuestion(phrase("refusal.no_partner"))
    refusal = trade.check_offer(table, offer)
    # X4 is about means, which the right cash may give.
    if refusal and refusal.rule != "X4":
        raise BadQuestion(refusal.phrase)
    return trade.sides(table, offer)


def _in_hand(table: Table, side: trade.Side) -> int:
    return table.players[side.seat].cash + side.cash_change(table)


def _means(table: Table, side: trade.Side) -> int:
    """The most cash that X4 lets a side add to a deal with none. Negative if it needs some.

    It may first mortgage the deeds that it keeps.
    """
    kept = set(table.deeds_of(side.seat)) - {*side.give.deeds, *trade.untradable(table)}
    credit = sum(MORTGAGE[deed] for deed in kept if not table.mortgaged[deed])
    worth = table.worth(side.seat) + side.worth_change(table) - table.owed(side.seat)
    return min(_in_hand(table, side) + credit, worth)


def _borrow(after: FlatTable, side: trade.Side) -> list[int]:
    """Mortgages enough to make up for the cash that a deal has overdrawn, and gives the deeds."""
    # The cash was due before these were the side's own.
    received = mask_of(side.take.deeds) & ~after.mortgaged
    barred = after.mortgaged = after.mortgaged | received
    raise_cash(after, side.seat, 0)
    after.mortgaged, after.moved = after.mortgaged & ~received, 0
    return [*bits(after.mortgaged & ~barred)]


def _after_building(
    flat: FlatTable, pair: tuple[int, int], model: Model | None
) -> tuple[list[float], dict[int, int]]:
    """Both build as Smartest would. Whoever's turn comes first has the first pick of the houses."""
    builds = {}
    for seat in sorted(pair, key=lambda seat: (seat - flat.turn) % flat.seats):
        built = flat.built[seat]
        if flat.sets[seat]:
            bot = context_of(seat, "smartest", judged=model is not None)
            for _ in range(_PLANS):
                flat.moved = 0
                policy.develop(flat, bot, model.outlook() if model else None)
                if not flat.moved:
                    break
        builds[seat] = flat.built[seat] - built
    chances = model.flat_chances([flat])[0] if model else []
    return [round(chance, 4) for chance in chances], builds


def _fairest(lead: Callable[[int], float], least: int, most: int, in_hand: tuple[int, int]) -> int:
    """The price at which `lead` is nearest to 0. It falls as the price rises, but by fits.

    The prices within `in_hand` need no mortgage.
    """

    def rounded(price: float) -> int:
        return min(most, max(least, round(price / _STEP) * _STEP))

    tried = {least, most, rounded(0), *(min(most, max(least, price)) for price in in_hand)}
    if not _crossings(lead, tried):
        tried |= {rounded(least + (most - least) * part / _SPREAD) for part in range(1, _SPREAD)}
    for attempt in range(_CLOSING):
        if not (crossings := _crossings(lead, tried)):
            break
        low, high = min(crossings, key=lambda prices: abs(sum(prices)))
        share = lead(low) / (lead(low) - lead(high))
        # Far from a straight line, the guesses would creep up from one side.
        if attempt % 2:
            share = min(0.75, max(0.25, share))
        price = min(
            rounded(high - _STEP), max(rounded(low + _STEP), rounded(low + (high - low) * share))
        )
        if not low < price < high:
            break
        tried.add(price)
        if abs(lead(price)) < EVEN / 10:
            break
    return min(tried, key=lambda price: (abs(lead(price)), abs(price)))


def _crossings(lead: Callable[[int], float], prices: set[int]) -> list[tuple[int, int]]:
    return [(low, high) for low, high in pairwise(sorted(prices)) if lead(low) * lead(high) < 0]
