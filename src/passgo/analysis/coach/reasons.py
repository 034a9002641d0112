"""Why one line is better than another, in facts of the position."""

from collections.abc import Iterator
from itertools import islice
from typing import cast

from passgo.analysis.coach.candidate import DEALS, Line
from passgo.analysis.coach.deals import Dealing
from passgo.analysis.coach.move_wording import in_a_row
from passgo.analysis.coach.position_after import dealt, managed, sold
from passgo.bots.heuristic.building import next_site
from passgo.bots.heuristic.expected_rent import income_lost_in_jail, rent_a_turn
from passgo.engine import actions as a
from passgo.engine.board import LIFT, SIZE
from passgo.engine.decisions import Auction, Bill, Buying
from passgo.engine.phrases import of_set
from passgo.engine.rules import trade
from passgo.engine.rules.rent import oldest_claim
from passgo.engine.rules.throws import TOTALS
from passgo.engine.table import OpenClaim, Table
from passgo.playout import moves
from passgo.playout.deed_masks import (
    ALL_DEEDS,
    COLOURS,
    RAILROADS,
    SET_AT,
    STREETS,
    DeedMask,
    bits,
    first_bit,
)
from passgo.playout.flat_table import HOUSE_PRICES, PRICES, FlatTable, flatten
from passgo.playout.landing_odds import MEAN_THROW, TURNS_A_LAP
from passgo.playout.rules.rent import inflated, printed_rent
from passgo.text.phrase import Phrase, phrase

_MOST_SENTENCES = 2


def why(table: Table, seat: int, line: Line, other: Line | None) -> Phrase:
    """The reason for `line`, rather than `other`. It speaks to the player."""
    return in_a_row(list(islice(_reasons(table, seat, line, other), _MOST_SENTENCES)))


def _reasons(table: Table, seat: int, line: Line, other: Line | None) -> Iterator[Phrase]:
    decision = table.decision
    match line.kind:
        case "buy" | "decline":
            yield from _of_deed(table, seat, line, other, cast("Buying", decision).space)
        case "bid" | "pass" if type(lot := cast("Auction", decision).lot) is int:
            yield from _of_deed(table, seat, line, other, lot)
        case "bid" | "pass":
            yield phrase(f"coach.last_piece.{line.kind}")
        case "offer" | "accept" | "counter":
            yield from _for_deal(table, line, other)
        case "no_deal" | "hold" if other and other.kind in DEALS:
            yield from _against_deal(table, other)
        case "no_deal":
            yield phrase("coach.cannot_accept")
        case "manage" | "hold":
            yield from _of_building(table, seat, line, other)
        case "stay" | "leave_jail":
            yield _of_jail(flatten(table), seat, line, other)
        case "raise":
            now, after = flatten(table), managed(table, line.actions)
            lost = _round(_income(now, now.held[seat]) - _income(after, after.held[seat]))
            yield phrase("coach.raises", cash=after.cash[seat] - now.cash[seat], amount=lost)
        case "bankrupt":
            owed = cast("Bill", decision).amount
            yield phrase("coach.cannot_pay", cash=table.worth(seat), amount=owed)
        case "claim":
            claim = cast("OpenClaim", oldest_claim(table, seat))
            yield phrase("coach.owed", other=claim.payer, amount=claim.amount)


def _round(dollars: float) -> int:
    return round(dollars) if dollars < 20 else 5 * round(dollars / 5)


def _income(flat: FlatTable, deeds: DeedMask) -> float:
    """While each of their owner's rivals goes round once."""
    return TURNS_A_LAP * (flat.playing - 1) * rent_a_turn(flat, deeds)


def _lap_cost(flat: FlatTable, seat: int) -> int:
    return _round(TURNS_A_LAP * rent_a_turn(flat, ALL_DEEDS & ~flat.free & ~flat.held[seat]))


def _new_sets(table: Table, after: FlatTable, owner: int, seat: int) -> Iterator[Phrase]:
    """What each set that `owner` gains would earn. It spends their cash on `after`."""
    after.cash[owner] -= table.owed(owner)
    gained = after.sets[owner] & ~flatten(table).sets[owner]
    for colour in reversed(COLOURS):
        if colour & gained:
            count = _build_up(after, owner, colour)
            yield phrase(
                "coach.set.yours" if owner == seat else "coach.set.theirs",
                set=of_set(first_bit(colour)),
                amount=_round(_income(after, colour)),
                count=count,
                **({} if owner == seat else {"other": owner}),
            )
            return


def _build_up(flat: FlatTable, owner: int, colour: DeedMask) -> int:
    """Lift and build with cash alone. Returns the number of buildings bought."""
    count = 0
    while street := next_site(flat, colour, 0.0, True):
        lifting = flat.mortgaged >> street & 1
        if flat.cash[owner] < (LIFT[street] if lifting else HOUSE_PRICES[street]):
            break
        (moves.lift if lifting else moves.build)(flat, street)
        count, flat.moved = count + (not lifting), 0
    return count


def _of_deed(
    table: Table, seat: int, line: Line, other: Line | None, deed: int
) -> Iterator[Phrase]:
    flat, price = flatten(table), line.price if line.kind != "decline" else PRICES[deed]
    if line.kind in ("decline", "pass"):
        yield _against_deed(flat, seat, line, other, deed, price)
        return
    if other and other.kind == "bid":
        yield phrase("coach.goes_for", amount=line.price)
        return
    if line.kind == "bid":
        # The price may be a rival's, so it is no reason to count the bidder's deeds as mortgaged.
        price = min(price, flat.cash[seat])
    whole, after = SET_AT[deed], sold(table, deed, seat, price)
    count = (after.held[seat] & whole).bit_count()
    near = next((s for s in bits(flat.seats_in) if whole & ~flat.held[s] == 1 << deed), None)
    if not HOUSE_PRICES[deed]:
        key = "coach.railroads" if whole == RAILROADS else "coach.utilities"
        yield phrase(key, count=count, amount=_round(_income(after, whole & after.held[seat])))
    elif near == seat:
        yield from _new_sets(table, sold(table, deed, seat, price), seat, seat)
    elif near is not None:
        yield phrase("coach.blocks", other=near, space=deed, set=of_set(deed))
    elif count > 1:
        yield phrase("coach.part_set", count=count, total=whole.bit_count(), set=of_set(deed))
    else:
        yield phrase("coach.first_of_set", set=of_set(deed))


def _against_deed(
    flat: FlatTable, seat: int, line: Line, other: Line | None, deed: int, price: int
) -> Phrase:
    cash = flat.cash[seat]
    if line.kind == "decline" and line.end.owner[deed] == seat:
        return phrase("coach.goes_for", amount=line.price)
    if cash < price:
        return phrase("coach.short", amount=price, cash=cash)
    if (site := next_site(flat, flat.sets[seat], 0.0, True)) and other:
        return phrase("coach.keep_to_build", set=of_set(site))
    if line.kind == "pass" and line.limit < price:
        return phrase("coach.worth", space=deed, amount=line.limit)
    return phrase("coach.would_leave", cash=cash - price, amount=_lap_cost(flat, seat))


def _sides(table: Table, line: Line) -> tuple[trade.Side, trade.Side]:
    return trade.sides(table, cast("Dealing", line.actions[0]))


def _printed(table: Table, goods: a.Goods) -> int:
    """A mortgaged deed counts half."""
    return goods.cash + sum(PRICES[deed] // (1 + table.mortgaged[deed]) for deed in goods.deeds)


def _for_deal(table: Table, line: Line, other: Line | None) -> Iterator[Phrase]:
    mine, theirs = sides = _sides(table, line)
    if other and other.kind in DEALS:
        dearer, _ = _sides(table, other)
        if (dearer.give.deeds, dearer.take.deeds) == (mine.give.deeds, mine.take.deeds):
            gap = mine.take.cash - mine.give.cash - dearer.take.cash + dearer.give.cash
            if gap > 0:
                yield phrase("coach.cheaper", other=theirs.seat, amount=gap)
                return
    gained = list(_new_sets(table, dealt(table, sides), mine.seat, mine.seat))
    yield from gained or [_balance(table, sides, mine.seat)]
    yield from _new_sets(table, dealt(table, sides), theirs.seat, mine.seat)


def _against_deal(table: Table, deal: Line) -> Iterator[Phrase]:
    mine, theirs = sides = _sides(table, deal)
    given = list(_new_sets(table, dealt(table, sides), theirs.seat, mine.seat))
    yield from given or [_balance(table, sides, theirs.seat)]
    yield from _new_sets(table, dealt(table, sides), mine.seat, mine.seat)


def _balance(table: Table, sides: tuple[trade.Side, trade.Side], gainer: int) -> Phrase:
    """What a deal that makes no set does for the side that it favours."""
    mine, theirs = sides
    got, gave = _printed(table, mine.take), _printed(table, mine.give)
    now, after, yours = flatten(table), dealt(table, sides), gainer == mine.seat
    if not yours and (broken := now.sets[mine.seat] & ~after.sets[mine.seat]):
        return phrase("coach.breaks", set=of_set(first_bit(broken)))
    if got == gave or (got > gave) != yours:
        for deed in bits(after.held[gainer] & ~now.held[gainer] & STREETS):
            whole = SET_AT[deed]
            count = (after.held[gainer] & whole).bit_count()
            if count > max(1, (now.held[gainer] & whole).bit_count()):
                part = {"count": count, "total": whole.bit_count()}
                if yours:
                    return phrase("coach.part_set", set=of_set(deed), **part)
                return phrase("coach.their_part_set", other=theirs.seat, set=of_set(deed), **part)
        cash, before = after.cash[mine.seat], now.cash[mine.seat]
        if cash != before and (cash > before) == yours:
            return phrase("coach.cash_after", cash=cash, amount=before)
    return phrase("coach.printed", amount=got, cash=gave)


def _of_building(table: Table, seat: int, line: Line, other: Line | None) -> Iterator[Phrase]:
    now, after = flatten(table), managed(table, line.actions)
    instead = managed(table, other.actions) if other else now
    rent, less = (_round(_income(each, each.held[seat])) for each in (after, instead))
    if rent > less:
        yield phrase("coach.more_rent", amount=rent, cash=less)
    elif after.cash[seat] > instead.cash[seat]:
        yield _cash_at_hand(after, seat)
    elif line.kind == "manage":
        yield phrase("coach.rent_and_cash", amount=rent, cash=after.cash[seat])
    elif next_site(now, now.sets[seat], 0.0, True):
        yield _cash_at_hand(after, seat)
    else:
        yield phrase("coach.nothing_to_build")


def _cash_at_hand(flat: FlatTable, seat: int) -> Phrase:
    ahead = ((flat.at[seat] + steps) % SIZE for steps in TOTALS)
    theirs = [deed for deed in ahead if flat.owner[deed] >= 0 and flat.owner[deed] != seat]
    worst = max(theirs, key=lambda deed: printed_rent(flat, deed, MEAN_THROW), default=0)
    if HOUSE_PRICES[worst] and flat.level[worst]:
        rent = inflated(flat, printed_rent(flat, worst, 0))
        return phrase("coach.danger", cash=flat.cash[seat], space=worst, amount=rent)
    return phrase("coach.keeps", cash=flat.cash[seat], amount=_lap_cost(flat, seat))


def _of_jail(flat: FlatTable, seat: int, line: Line, other: Line | None) -> Phrase:
    if line.kind == "stay":
        if not other:
            return phrase("coach.no_fine")
        return phrase("coach.shelter", amount=_lap_cost(flat, seat))
    if lost := _round(income_lost_in_jail(flat, seat)):
        return phrase("coach.jail_rent", amount=lost)
    if flat.free:
        return phrase("coach.unsold", count=flat.free.bit_count())
    return phrase("coach.lap", cash=flat.rules.salary, amount=_lap_cost(flat, seat))
