"""Grading the answer to a decision that is being tried again."""

from collections.abc import Sequence

from passgo.analysis.coach.candidate import Line
from passgo.analysis.coach.coach_bots import CoachBots
from passgo.analysis.coach.deals import set_swaps
from passgo.analysis.coach.decision_finder import Decisions, PlayedAction, Subject, Taken
from passgo.analysis.coach.grading import Graded, grade
from passgo.analysis.coach.position_after import left
from passgo.engine import actions as a
from passgo.engine.decisions import Auction, Bill, Buying, Proposal, Rolling
from passgo.engine.events import CardDrawn, Threw, Traded, TurnBegan
from passgo.engine.game import Game
from passgo.engine.table import Table
from passgo.playout.actions import SpaceAction
from passgo.playout.flat_table import flatten

_SUBJECTS: dict[type, Subject] = {
    Buying: "purchase",
    Auction: "auction",
    Proposal: "answer",
    Bill: "debt",
}


def answer_in(start: Table, seat: int, moves: Sequence[a.Action]) -> Taken | None:
    """What the player did about the decision at `start`. None while they are still at it."""
    subject = _SUBJECTS.get(type(start.decision), "turn")
    if type(start.decision) is Rolling and start.players[seat].jail is not None:
        subject = "jail"
    wanted = ("purchase", "auction") if subject == "purchase" else (subject,)
    game, decisions, played = Game.from_table(start), Decisions(), list[PlayedAction]()
    for step, action in enumerate(moves):
        played.append(PlayedAction(step, game.table.copy(), action, game.apply(action)))
        for taken in decisions.follow(played[-1]):
            if taken.seat == seat and taken.subject in wanted and subject != "turn":
                return Taken(subject, seat, 0, start, taken.line)
        # Past a throw or a card, this game would differ from the real one.
        if any(type(event) in (Threw, CardDrawn, TurnBegan) for event in played[-1].events):
            return Taken(subject, seat, 0, start, _whole_turn(seat, played))
    return None


def _whole_turn(seat: int, played: list[PlayedAction]) -> Line:
    """It may hold deals and building, so it is judged by the position that it leaves."""
    ends = [(1.0, left(flatten(played[-1].table), played[0].table))]
    for event in (event for move in played for event in move.events):
        if type(event) is Traded and seat == event.maker:
            return Line("offer", (a.Offer(seat, event.taker, event.give, event.take),), ends)
        if type(event) is Traded and seat == event.taker:
            return Line("offer", (a.Offer(seat, event.maker, event.take, event.give),), ends)
    own = (move.action for move in played if move.action.seat == seat)
    managing = tuple(action for action in own if isinstance(action, SpaceAction))
    return Line("manage" if managing else "hold", managing, ends)


def graded(answer: Taken, coach_bots: CoachBots) -> Graded | None:
    return grade(answer, coach_bots, set_swaps(answer.table, coach_bots))
