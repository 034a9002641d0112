"""A player's plan for their deeds, as the builds, sales and mortgages that carry it out."""

from collections.abc import Mapping
from typing import Literal, cast

import msgspec
from msgspec.structs import replace

from passgo.engine import actions as a
from passgo.engine.board import HOTEL, LIFT, MORTGAGE, SET_OF, SPACES
from passgo.engine.decisions import Bill
from passgo.engine.events import Event
from passgo.engine.game import Game
from passgo.engine.ledger import foreseen_change
from passgo.engine.refusal import Refusal, short_of
from passgo.engine.rules import buildings, purchase, rulebook
from passgo.engine.rules.mortgage import check_held
from passgo.engine.rules.rent import rent_of
from passgo.engine.table import Table
from passgo.engine.view import DeedView
from passgo.text.phrase import Phrase, phrase

#: A plan gives each deed a level. This is the one below a bare street.
MORTGAGED = -1

_Step = a.Build | a.Sell | a.SellSet | a.Mortgage | a.Unmortgage
Stop = Literal["auction", "debt"]

#: The refusals that mean that the bank is short of a piece.
_SHORTAGES: dict[str, buildings.Piece] = {
    "refusal.none_left.house": "house",
    "refusal.none_left.hotel": "hotel",
    "refusal.too_few_houses": "house",
}


class Plan(msgspec.Struct):
    """What some wanted levels come to. With a `refusal` it has no actions."""

    #: What the plan itself raises, or if negative costs.
    cash: int
    #: All the player's deeds afterwards.
    deeds: dict[int, DeedView]
    actions: list[a.Action] = []
    refusal: str | None = None
    phrase: Phrase | None = None
    #: Why it stops short: the next building would be auctioned, or the debt is paid by then.
    stop: Stop | None = None
    #: The street that the auctioned building was for.
    space: int | None = None
    #: The player's cash once the actions are played, and any debt that they cover has been paid.
    cash_after: int | None = None
    #: The part of `cash_after` that follows the plan, such as that debt.
    settled: int = 0


def level_of(table: Table, deed: int) -> int:
    return MORTGAGED if table.mortgaged[deed] else table.level[deed]


def plan(
    table: Table, seat: int, wanted: Mapping[int, int], first: Mapping[int, int] | None = None
) -> Plan:
    """`first` has the levels that were chosen earlier, which a paid debt is the last to cut off."""
    for deed, level in wanted.items():
        refusal = check_held(table, seat, deed, "B1")
        if not refusal and level > 0 and not SPACES[deed].house_price:
            refusal = Refusal("B1", phrase("refusal.streets_only"))
        if refusal:
            return _refused(_outcome(table, seat, {}), refusal)
    whole = _outcome(table, seat, wanted)
    # On other dice, so that whatever follows a paid debt gives away nothing.
    game = Game.from_table(table)
    trial, actions, events = game.table, list[a.Action](), list[Event]()
    reached = {deed: level_of(table, deed) for deed in wanted}
    stop: Stop | None = None
    space = None
    while not stop and (steps := _next_steps(trial, seat, reached, wanted, first or {})):
        step = _first_allowed(trial, steps)
        if step is None:
            too_dear = short_of("B1", -whole.cash, table.players[seat].cash)
            return _refused(whole, too_dear or _why_stuck(table, trial, steps))
        if _opens_auction(trial, step):
            stop, space = "auction", step.space
            break
        decision = trial.decision
        events += game.apply(step)
        actions.append(step)
        reached = {deed: level_of(trial, deed) for deed in wanted}
        if isinstance(decision, Bill) and trial.decision is not decision and reached != wanted:
            stop = "debt"
    played, change = _outcome(table, seat, reached), foreseen_change(events, seat)
    cash_after, settled = table.players[seat].cash + change, change - played.cash
    return replace(
        played, actions=actions, stop=stop, space=space, cash_after=cash_after, settled=settled
    )


def _why_stuck(table: Table, trial: Table, steps: list[_Step]) -> Refusal:
    """A shortage is told by the bank's stock as the player sees it, before the plan."""
    refusals = [cast("Refusal", rulebook.check(trial, step)) for step in steps]
    for refusal in refusals:
        piece = _SHORTAGES.get(refusal.phrase.key)
        if piece and (count := buildings.stock(table, piece)):
            return Refusal(refusal.rule, phrase(f"refusal.plan_needs.{piece}", count=count))
    return next((each for each in refusals if each.phrase.key in _SHORTAGES), refusals[0])


def _refused(outcome: Plan, refusal: Refusal) -> Plan:
    return Plan(outcome.cash, outcome.deeds, [], refusal.reason, refusal.phrase)


def _first_allowed(table: Table, steps: list[_Step]) -> _Step | None:
    """One that would open an auction comes only when no other is left."""
    in_order = sorted(steps, key=lambda step: _opens_auction(table, step))
    return next((step for step in in_order if not rulebook.check(table, step)), None)


def _opens_auction(table: Table, step: _Step) -> bool:
    return isinstance(step, a.Build) and bool(purchase.rivals_for_last_piece(table, step))


def _next_steps(
    table: Table,
    seat: int,
    reached: Mapping[int, int],
    wanted: Mapping[int, int],
    first: Mapping[int, int],
) -> list[_Step]:
    """One step for each deed, best first: cash is raised before it is spent.

    Small sums are raised first, so that a paid debt cuts off as few steps as it can.
    """
    ranked: list[tuple[tuple[int, ...], _Step]] = []
    for deed, now in sorted(reached.items()):
        goal, later = wanted[deed], first.get(deed, now) >= now
        if goal < now and now > 0:
            # Houses go back before a hotel, which needs four of them to come down.
            ranked.append(
                ((0, later, buildings.sale_value(deed), now == HOTEL), a.Sell(seat, deed))
            )
            if _may_clear_set(table, deed, wanted):
                ranked.append(((1,), a.SellSet(seat, deed)))
        elif goal < now:
            ranked.append(((0, later, MORTGAGE[deed]), a.Mortgage(seat, deed)))
        elif goal > now == MORTGAGED:
            ranked.append(((2,), a.Unmortgage(seat, deed)))
        elif goal > now:
            # Hotels come first, as they give the bank its houses back. So do dearer streets.
            ranked.append(((3, now != HOTEL - 1, goal != HOTEL, -deed), a.Build(seat, deed)))
    return [step for _, step in sorted(ranked, key=lambda pair: pair[0])]


def _may_clear_set(table: Table, deed: int, wanted: Mapping[int, int]) -> bool:
    return isinstance(table.decision, Bill) and all(
        wanted.get(street, table.level[street]) <= 0 for street in SET_OF[deed]
    )


def _outcome(table: Table, seat: int, levels: Mapping[int, int]) -> Plan:
    after, cash = table.copy(), 0
    for deed, level in levels.items():
        built = max(level, 0) - table.level[deed]
        cash -= built * (SPACES[deed].house_price if built > 0 else buildings.sale_value(deed))
        after.level[deed], after.mortgaged[deed] = max(level, 0), level == MORTGAGED
        if after.mortgaged[deed] != table.mortgaged[deed]:
            cash += MORTGAGE[deed] if after.mortgaged[deed] else -LIFT[deed]
    deeds = {
        deed: DeedView(seat, after.level[deed], after.mortgaged[deed], rent_of(after, deed))
        for deed in after.deeds_of(seat)
    }
    return Plan(cash, deeds)
