"""How far to build: each set is built up as far as it can be, and the model says where to stop."""

from msgspec.structs import replace

from passgo.bots.bot_context import BotContext, Choice
from passgo.bots.heuristic.building import build, lift_spare, next_site
from passgo.bots.heuristic.raising import cheapest_mortgage
from passgo.bots.holdings import DeedMask, mortgages, sets_touched
from passgo.bots.learned import encoding as s
from passgo.bots.learned.model import Model
from passgo.bots.learned.outlook import Outlook
from passgo.engine.actions import Mortgage, Unmortgage
from passgo.engine.board import LIFT, MORTGAGE, SPACES
from passgo.engine.rules.buildings import set_level
from passgo.engine.table import Table
from passgo.text.phrase import phrase

_MOST_MOVES = 24
#: A bonus in log-odds for each move, per dollar by which the reserve is under Balanced's.
_EAGERNESS = 0.0003


def develop(context: BotContext, table: Table, model: Model) -> list[Choice]:
    holdings, raised = context.holdings(table), context.memory.raised(table)
    colours = [
        colour for colour in sets_touched(holdings.sets[context.seat]) if not colour & raised
    ]
    if colours:
        outlook = Outlook(table)
        thrift = 0
        if context.style is not context.level:
            thrift = context.reserve(table) - context.balanced(context.seat).reserve(table)
        cash = table.players[context.seat].cash - table.owed(context.seat) - max(0, thrift)
        plans: list[list[Choice]] = [[]]
        for chosen in [colours, *([colour] for colour in colours if len(colours) > 1)]:
            plans += _build_up(context, table, chosen, cash, outlook)
        if len(plans) > 1:
            outlook.end_turn()
            odds = outlook.judge(model)[:, context.seat]
            if thrift < 0:
                odds -= [_EAGERNESS * thrift * len(plan) for plan in plans]
            if plan := plans[int(odds.argmax())]:
                return plan
    return lift_spare(context, table)


def _build_up(
    context: BotContext, table: Table, colours: list[DeedMask], cash: int, outlook: Outlook
) -> list[list[Choice]]:
    """A plan for each further building or lift. Each is added to `outlook` as a candidate."""
    seat, holdings, mortgaged = context.seat, context.holdings(table), mortgages(table)
    spare = holdings.held[seat] & ~holdings.sets[seat] & ~mortgaged & ~context.memory.spent(table)
    level = table.level.copy()
    scratch = replace(table, level=level)
    plans: list[list[Choice]] = []
    moves: list[Choice] = []
    changes: dict[int, int] = {}
    spent, dear, even = 0, context.style.dear, table.settings.even_building
    while len(moves) < _MOST_MOVES and (
        street := next_site(
            colours, level, mortgaged, scratch.houses, scratch.hotels, dear, evenly=even
        )
    ):
        lifting = mortgaged >> street & 1
        spent += LIFT[street] if lifting else SPACES[street].house_price
        while spent > cash:
            if not spare or level[street] >= context.style.leverage:
                return plans
            deed = cheapest_mortgage(table, spare, spent - cash)
            moves.append(Choice(Mortgage(seat, deed), phrase("bot.cash_to_build", space=street)))
            changes[s.MORTGAGED + s.COLUMN[deed]] = True
            spare -= 1 << deed
            spent -= MORTGAGE[deed]
        if lifting:
            moves.append(
                Choice(Unmortgage(seat, street), phrase("bot.lift_to_build", space=street))
            )
            changes[s.MORTGAGED + s.COLUMN[street]] = False
            mortgaged -= 1 << street
        else:
            moves.append(build(seat, street))
            set_level(scratch, street, level[street] + 1)
            changes |= {s.LEVEL + s.COLUMN[street]: level[street], s.HOUSES: scratch.houses}
        outlook.add(changes, {seat: -spent})
        plans.append(moves.copy())
    return plans
