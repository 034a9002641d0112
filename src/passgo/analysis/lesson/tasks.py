"""The one thing that the lesson asks of the learner next. It depends only on the position."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from passgo.analysis.lesson import teacher
from passgo.analysis.lesson.setup import LEARNER, ORANGE, SPARE, TEACHER
from passgo.bots.live.debts import raise_plan
from passgo.engine import actions as a
from passgo.engine import building_plans
from passgo.engine.board import HOTEL, JAIL_FINE, SPACES
from passgo.engine.decisions import Auction, Bill, Buying, Decision, Managing, waited_on
from passgo.engine.game import check
from passgo.engine.rules.auction import least_bid
from passgo.engine.table import Table
from passgo.text.phrase import Phrase, phrase


class Task(NamedTuple):
    say: Phrase
    moves: Sequence[a.Action]
    #: For moves that are made in Manage.
    levels: dict[int, int] | None = None


def task_at(table: Table, decision: Decision) -> Task:
    """The teacher's own move, if the game waits on it."""
    if LEARNER not in waited_on(decision):
        return Task(phrase("learn.do.wait"), [teacher.move_at(table, decision)])
    if isinstance(decision, Buying):
        return Task(phrase("learn.do.buy", space=decision.space), [a.Buy(LEARNER)])
    if isinstance(decision, Auction):
        return _bid(table, decision)
    if isinstance(decision, Bill):
        return _raise_cash(table, decision)
    if task := _lift(table) or _trade(table) or _build(table):
        return task
    if isinstance(decision, Managing):
        return Task(phrase("learn.do.end_turn"), [a.EndTurn(LEARNER)])
    if table.players[LEARNER].jail is None:
        first = table.dice is None
        return Task(phrase("learn.do.first_roll" if first else "learn.do.roll"), [a.Roll(LEARNER)])
    if check(table, a.PayFine(LEARNER)):
        return Task(phrase("learn.do.doubles"), [a.Roll(LEARNER)])
    return Task(phrase("learn.do.pay_fine", amount=JAIL_FINE), [a.PayFine(LEARNER)])


def _bid(table: Table, auction: Auction) -> Task:
    say = phrase("learn.do.outbid", amount=auction.high) if auction.high else phrase("learn.do.bid")
    return Task(say, [a.Bid(LEARNER, least_bid(table, auction))])


def _raise_cash(table: Table, bill: Bill) -> Task:
    plan = raise_plan(table, LEARNER, bill.amount) or []
    borrows = all(isinstance(action, a.Mortgage) for action in plan)
    return Task(phrase("learn.do.mortgage" if borrows else "learn.do.sell"), plan)


def _in_manage(table: Table, say: Phrase, levels: dict[int, int]) -> Task | None:
    """None unless it is allowed, and leaves enough to get out of jail."""
    plan = building_plans.plan(table, LEARNER, levels)
    affordable = plan.actions and (plan.cash_after or 0) >= JAIL_FINE
    return Task(say, plan.actions, levels) if affordable else None


def _lift(table: Table) -> Task | None:
    mortgaged = [deed for deed in table.deeds_of(LEARNER) if table.mortgaged[deed]]
    if not mortgaged or table.set_is_built(ORANGE[0]):
        return None
    deed = next((deed for deed in mortgaged if deed in ORANGE), mortgaged[0])
    return _in_manage(table, phrase("learn.do.lift", space=deed), {deed: 0})


def _trade(table: Table) -> Task | None:
    """The fewest deeds that pay for the rest of the set, once the teacher has all of that."""
    missing = tuple(deed for deed in ORANGE if table.owner[deed] != LEARNER)
    if {table.owner[deed] for deed in missing} != {TEACHER}:
        return None
    others = [deed for deed in table.deeds_of(LEARNER) if deed not in ORANGE]
    others.sort(key=lambda deed: deed != SPARE)
    take = a.Goods(deeds=missing)
    for count in range(1, len(others) + 1):
        for deeds in combinations(others, count):
            if teacher.shortfall(give := a.Goods(deeds=deeds), take) <= 0:
                say = phrase("learn.do.trade", space=missing[0], count=len(missing))
                return Task(say, [a.Offer(LEARNER, TEACHER, give, take)])
    return None


def _build(table: Table) -> Task | None:
    """As many houses on each street as the learner can pay for."""
    if not table.holds_set(LEARNER, ORANGE[0]):
        return None
    built = [table.level[deed] for deed in ORANGE]
    spare = (table.players[LEARNER].cash - JAIL_FINE) // SPACES[ORANGE[0]].house_price
    level = min((sum(built) + spare) // len(ORANGE), HOTEL - 1)
    if level <= min(built):
        return None
    return _in_manage(table, phrase("learn.do.build"), dict.fromkeys(ORANGE, level))
