"""What a player might build and lift in their own turn."""

from msgspec.structs import replace

from passgo.analysis.coach.candidate import Candidate, Moves
from passgo.analysis.coach.coach_bots import CoachBots
from passgo.bots import policy
from passgo.bots.bot_context import NO_MODEL, BotContext
from passgo.bots.learned.evaluator import Outlook
from passgo.bots.memory import note_move
from passgo.bots.profiles import Style
from passgo.engine import actions as a
from passgo.engine.decisions import Managing
from passgo.engine.table import Table
from passgo.playout.actions import made_on
from passgo.playout.flat_table import flatten
from passgo.playout.rules.buildings import took_last_piece

#: Dollars in favour of the bots' own choice, to break the model's near ties.
TIE_BREAK = 15
#: Dollars against building before a throw, since it is safer to see the throw first.
_BEFORE_THROW = 60


def ways_to_build(table: Table, coach_bots: CoachBots) -> list[Candidate]:
    """Nothing, Smartest's plan, and after the throw Normal's too."""
    seat, context = coach_bots.seat, coach_bots.adviser.context
    if type(table.decision) is not Managing:
        plan = _plan(table, context, coach_bots.adviser.outlook, ())
        return [Candidate((a.Roll(seat),)), *([Candidate(plan, -_BEFORE_THROW)] if plan else [])]
    ending = (a.EndTurn(seat),)
    leans: dict[Moves, float] = {ending: 0}
    leans.setdefault(_plan(table, context, coach_bots.adviser.outlook, ending), TIE_BREAK)
    if coach_bots.model:
        normal = replace(context, style=Style(), model=NO_MODEL)
        leans.setdefault(_plan(table, normal, None, ending), -TIE_BREAK)
    return [Candidate(*each) for each in leans.items()]


def _plan(table: Table, context: BotContext, outlook: Outlook | None, ending: Moves) -> Moves:
    """All that a bot would build and lift, and then `ending`. It plans a few moves at a time."""
    flat, actions = flatten(table), list[a.Action]()
    context = replace(context, memory=replace(context.memory))
    while flat.sets[context.seat] or flat.held[context.seat] & flat.mortgaged:
        policy.develop(flat, context, outlook)
        actions += made_on(flat, context.seat)
        if took_last_piece(flat):
            # An auction may follow, so nothing more can be planned.
            return tuple(actions)
        if not flat.moved:
            break
        for move in flat.moves[: flat.moved]:
            note_move(context.memory, move)
        flat.moved = 0
    return (*actions, *ending)
