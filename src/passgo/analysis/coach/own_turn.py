"""The lines in a player's own turn: building, dealing, jail and debts."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from passgo.analysis.coach import deals
from passgo.analysis.coach.candidate import Line
from passgo.analysis.coach.coach_bots import CoachBots
from passgo.analysis.coach.position_after import dealt, left, managed
from passgo.bots import policy
from passgo.bots.bot_context import NO_MODEL, BotContext
from passgo.bots.heuristic import jail
from passgo.bots.learned.evaluator import Outlook
from passgo.bots.learned.model import with_debts_paid
from passgo.bots.live.debts import raise_plan
from passgo.bots.memory import note_move
from passgo.bots.profiles import Style
from passgo.engine import actions as a
from passgo.engine.board import JAIL, JAIL_FINE
from passgo.engine.decisions import Bill, Managing
from passgo.engine.rules import rulebook, trade
from passgo.engine.rules.throws import outcomes
from passgo.engine.table import Table
from passgo.playout.actions import made_on
from passgo.playout.flat_table import AT_LARGE, BANK, PRICES, FlatTable, flatten, next_seat
from passgo.playout.rules.auctions import sell_deed
from passgo.playout.rules.buildings import took_last_piece
from passgo.playout.rules.deals import Swap
from passgo.playout.rules.payments import pay_or_go_out
from passgo.playout.rules.rent import inflated, is_waived, printed_rent
from passgo.playout.rules.turns import spend_jail_card

#: Dollars in favour of the heuristics' choice, to break the model's near ties.
_TIE_BREAK = 15
#: Dollars against building before a throw, since it is safer to see the throw first.
_BEFORE_THROW = 60


def manage(table: Table, actions: tuple[a.Action, ...]) -> Line:
    """Some building, selling and mortgaging, or none. The throw or the end of the turn follows."""
    flat = managed(table, actions)
    changed = any(type(action) not in (a.Roll, a.EndTurn) for action in actions)
    return Line("manage" if changed else "hold", actions, [(1, left(flat, table))])


def at_turn(table: Table, coach_bots: CoachBots, swaps: Sequence[Swap]) -> list[Line]:
    """Before or after a throw. `swaps` are the deals to look at."""
    seat, context = coach_bots.seat, coach_bots.adviser.context
    thrown, jailed = type(table.decision) is Managing, table.players[seat].jail is not None
    if jailed and not thrown:
        return in_jail(table, coach_bots)
    lines = [manage(table, (a.EndTurn(seat) if thrown else a.Roll(seat),))]
    plans = [_plan(flatten(table), context, coach_bots.adviser.outlook)]
    if coach_bots.model and thrown:
        plans.append(_plan(flatten(table), replace(context, style=Style(), model=NO_MODEL), None))
    for rank, plan in enumerate(dict.fromkeys(plans)):
        if plan:
            lines.append(manage(table, plan))
            lines[-1].lean = -_TIE_BREAK if rank else _TIE_BREAK if thrown else -_BEFORE_THROW
    return lines + [
        _then_built(table, coach_bots, o) for o in deals.offers(table, coach_bots, swaps)
    ]


def _plan(flat: FlatTable, context: BotContext, outlook: Outlook | None) -> tuple[a.Action, ...]:
    """All that a bot would build and lift, which it plans a few moves at a time."""
    actions: tuple[a.Action, ...] = ()
    raised, spent = context.memory.raised, context.memory.spent
    while flat.sets[context.seat] or flat.held[context.seat] & flat.mortgaged:
        policy.develop(flat, context, outlook)
        actions += made_on(flat, context.seat)
        done = not flat.moved or took_last_piece(flat)
        for move in flat.moves[: flat.moved]:
            note_move(context.memory, move)
        flat.moved = 0
        if done:
            break
    context.memory.raised, context.memory.spent = raised, spent
    return actions


def _then_built(table: Table, coach_bots: CoachBots, line: Line) -> Line:
    """An offer, judged like the other lines of a turn: with what would then be built."""
    (offer,) = line.actions
    assert type(offer) is a.Offer
    flat = dealt(table, trade.sides(table, offer))
    if type(table.decision) is Managing:
        _plan(flat, coach_bots.adviser.context, coach_bots.adviser.outlook)
    return Line("offer", line.actions, [(1, left(flat, table))], line.lean)


def in_jail(table: Table, coach_bots: CoachBots) -> list[Line]:
    """The model expects a prisoner to do the usual thing, so each throw is played out for it."""
    seat, way = coach_bots.seat, jail.way_out(flatten(table), coach_bots.adviser.context)
    ways = (a.UseCard(seat), a.PayFine(seat))
    out = next((action for action in ways if not rulebook.check(table, action)), None)
    lines = [jail_line(table, action) for action in (a.Roll(seat), out) if action]
    lines[-1 if way in (jail.USE_CARD, jail.PAY_FINE) else 0].lean = _TIE_BREAK
    return lines


def jail_line(table: Table, action: a.Action) -> Line:
    stays = type(action) is a.Roll
    return Line("stay" if stays else "leave_jail", (action,), list(_throws(table, action)))


def _throws(table: Table, action: a.Action) -> Iterator[tuple[float, FlatTable]]:
    """The position after each outcome of the roll, with its chance."""
    seat = action.seat
    misses = table.players[seat].jail if type(action) is a.Roll else None
    for outcome, chance in outcomes(misses).items():
        flat = with_debts_paid(flatten(table), table)
        if type(action) is a.UseCard:
            spend_jail_card(flat, seat)
        flat.cash[seat] -= JAIL_FINE if type(action) is a.PayFine else outcome.fine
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


def paid(table: Table, actions: tuple[a.Action, ...]) -> Line:
    return Line("raise", actions, [(1, with_debts_paid(managed(table, actions), table))])


def in_debt(table: Table, coach_bots: CoachBots, bill: Bill) -> list[Line]:
    seat = coach_bots.seat
    if plan := raise_plan(table, seat, bill.amount):
        return [paid(table, tuple(plan))]
    return [Line("bankrupt", (a.Bankrupt(seat),), [(1, with_debts_paid(flatten(table), table))])]
