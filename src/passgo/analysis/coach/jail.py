"""Staying in jail, or leaving it."""

from collections.abc import Iterator

from passgo.analysis.coach.candidate import Candidate, Line, Moves
from passgo.analysis.coach.coach_bots import CoachBots
from passgo.analysis.coach.own_turn import TIE_BREAK
from passgo.analysis.coach.position_after import for_model, managed
from passgo.bots.heuristic import jail
from passgo.engine import actions as a
from passgo.engine.board import JAIL, JAIL_FINE
from passgo.engine.rules import rulebook
from passgo.engine.rules.throws import outcomes
from passgo.engine.table import Table
from passgo.playout.flat_table import AT_LARGE, BANK, PRICES, FlatTable, flatten, next_seat
from passgo.playout.rules.auctions import sell_deed
from passgo.playout.rules.payments import pay_or_go_out
from passgo.playout.rules.rent import inflated, is_waived, printed_rent
from passgo.playout.rules.turns import spend_jail_card


def candidates(table: Table, coach_bots: CoachBots) -> list[Candidate]:
    seat, way = coach_bots.seat, jail.way_out(flatten(table), coach_bots.adviser.context)
    lean = TIE_BREAK if way in (jail.USE_CARD, jail.PAY_FINE) else -TIE_BREAK
    ways_out = (out for out in (a.UseCard(seat), a.PayFine(seat)) if not rulebook.check(table, out))
    return [Candidate((a.Roll(seat),)), *(Candidate((out,), lean) for out in ways_out)][:2]


def line_of(table: Table, actions: Moves) -> Line:
    """The model expects a prisoner to do the usual thing, so each throw is played out for it."""
    last, after = actions[-1], managed(table, actions)
    if type(last) is a.UseCard:
        spend_jail_card(after, last.seat)
    elif type(last) is a.PayFine:
        after.cash[last.seat] -= JAIL_FINE
    misses = table.players[last.seat].jail if type(last) is a.Roll else None
    ends = list(_throws(table, after, last.seat, misses))
    return Line("leave_jail" if misses is None else "stay", actions, after, ends)


def _throws(
    table: Table, after: FlatTable, seat: int, misses: int | None
) -> Iterator[tuple[float, FlatTable]]:
    """The position after each outcome of the roll, with its chance."""
    for outcome, chance in outcomes(misses).items():
        flat = for_model(after, table)
        flat.cash[seat] -= outcome.fine
        flat.jail[seat] = AT_LARGE if outcome.steps else flat.jail[seat] + 1
        _arrive(flat, seat, outcome.steps)
        if not outcome.rolls_again or not flat.seats_in >> seat & 1:
            flat.turn = next_seat(flat, seat)
        yield chance, flat


def _arrive(flat: FlatTable, seat: int, steps: int) -> None:
    """From jail. A card is taken to do nothing."""
    space = flat.at[seat] = JAIL + steps
    owner = flat.owner[space]
    if flat.free >> space & 1 and flat.cash[seat] >= PRICES[space] and not flat.first_lap[seat]:
        sell_deed(flat, space, seat, PRICES[space])
    elif owner not in (BANK, seat) and not is_waived(flat, owner):
        pay_or_go_out(flat, seat, owner, inflated(flat, printed_rent(flat, space, steps)))
