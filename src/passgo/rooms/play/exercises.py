"""Try again: the game stops when the player has answered, and shows how good the answer was."""

from passgo.analysis.coach import try_again
from passgo.analysis.coach.coach_bots import CoachBots
from passgo.analysis.coach.grading import NOISE, Graded
from passgo.analysis.coach.move_wording import move_of
from passgo.analysis.coach.reasons import why
from passgo.bots.bot import Bot
from passgo.engine.decisions import Auction, Proposal
from passgo.rooms.protocol.messages import ExerciseView
from passgo.rooms.room_context import RoomContext
from passgo.rooms.state import ExerciseResult, RoomState

#: A loss that would be shown as none.
_AS_GOOD = 0.005


def settle(context: RoomContext) -> bool:
    """True if it has just paused the game. Playing on ends the exercise."""
    state, match = context.state, context.match
    exercise = state.progress.exercise
    if not exercise or not match or state.paused:
        return False
    if exercise.result:
        state.progress.exercise = None
        return False
    # No decision ends inside one auction or exchange, which can run to many moves.
    if isinstance(match.table.decision, (Auction, Proposal)):
        return False
    if not (answer := try_again.answer_in(exercise.table, exercise.seat, exercise.moves)):
        return False
    model, specs = context.resources.model, ((at, state.seats[at].bot) for at in exercise.bots)
    # As they were at the decision: with no memory of the answer.
    bots = {at: Bot(at, bot.level, bot.personality, model=model) for at, bot in specs if bot}
    coach_bots = CoachBots(Bot(exercise.seat, "smartest", model=model), bots, model)
    graded = try_again.graded(answer, coach_bots) if model else None
    if not graded:
        state.progress.exercise = None
        return False
    exercise.result, state.paused = _result(graded), True
    return True


def _result(graded: Graded) -> ExerciseResult:
    taken, other, loss = graded.taken, graded.other, graded.loss
    chance = taken.line.chance or 0.0
    return ExerciseResult(
        "best" if loss < _AS_GOOD else "close" if loss < NOISE else "mistake",
        round(chance, 4),
        round(chance + loss, 4),
        move_of(taken.table, other),
        why(taken.table, taken.seat, other, taken.line) if loss >= _AS_GOOD else None,
    )


def view(state: RoomState) -> ExerciseView | None:
    given = state.progress.exercise
    return ExerciseView(given.source, given.step, given.seat, given.result) if given else None
