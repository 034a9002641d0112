"""Answering a room's questions, from its snapshot. This runs in a worker.

An answer depends on the snapshot alone, so a game is the same however the work is timed.
"""

import pickle
import time
import traceback
from collections.abc import Iterator

from passgo.analysis.coach.coach_bots import coach_for
from passgo.analysis.coach.hinting import Hinter
from passgo.bots.bot import Bot, Choice
from passgo.bots.learned.model import Model
from passgo.bots.live.quoted_prices import last_turn_of_promise
from passgo.engine.actions import Action, Offer
from passgo.engine.decisions import Proposal
from passgo.rooms import snapshot
from passgo.rooms.effects import Think
from passgo.rooms.journal import Journal
from passgo.rooms.play import automatic_moves
from passgo.rooms.play.due_move import Due, play_thought
from passgo.rooms.play.match import Match
from passgo.rooms.play.offer_limits import check_offer
from passgo.rooms.protocol.messages import Hint, NamedTerms
from passgo.rooms.worker_questions import (
    Answer,
    BotMoves,
    Failure,
    HintFor,
    HintGiven,
    Plan,
    PlannedMove,
    TermsNamed,
    Thought,
)
from passgo.text.english import english

#: A plan ends after this long, since other rooms may be waiting.
_PLAN_SECONDS = 0.015
_MOST_MOVES = 200


def answer_all(thinks: list[Think], model: Model | None) -> list[Answer]:
    return [answer(think, model) for think in thinks]


def answer(think: Think, model: Model | None) -> Answer:
    try:
        state, game = snapshot.read(think.snapshot)
        assert game
        match, question = Match(state, game, Journal(), model, 0.0), think.question
        if isinstance(question, BotMoves):
            return _plan(match, question.seat)
        if isinstance(question, HintFor):
            return _hint(match, question)
        return _terms(match, question.draft)
    except Exception:
        return Failure(traceback.format_exc())


def _bot_at(match: Match, seat: int) -> Bot:
    """The seat's own bot, or the stand-in for its person."""
    state, spec = match.state, match.state.seats[seat].bot
    bot = Bot(
        seat,
        spec.level if spec else "normal",
        spec.personality if spec else "balanced",
        seed=f"{state.code}:{seat}",
        people=frozenset(at for at, other in enumerate(state.seats) if other.bot is None),
        trades=spec is not None,
        model=match.model,
    )
    if saved := state.progress.bots.get(seat):
        bot.restore(bytes(saved), match.table)
    return bot


def _plan(match: Match, seat: int) -> Plan:
    moves, until = list[PlannedMove](), time.thread_time() + _PLAN_SECONDS
    try:
        for move in _moves(match, seat):
            moves.append(move)
            if len(moves) >= _MOST_MOVES or time.thread_time() > until:
                break
    except Exception:
        # The room asks for the move that failed when it gets there.
        if not moves:
            raise
    return Plan(moves)


def _moves(match: Match, seat: int) -> Iterator[PlannedMove]:
    """Play on as the room will, if no person does anything meanwhile."""
    bots, now = dict[int, Bot](), 0.0
    match.set_running(now, on=True)
    due: Due | None = Due(now, seat, play_thought)
    while due and not due.unless_answered:
        now, thought = max(now, due.time), None
        if automatic_moves.lacks_thought(match, due):
            bot = bots[due.seat] = bots.get(due.seat) or _bot_at(match, due.seat)
            thought = Thought(due.seat, _choice(match, bot), bot.save())
            match.plan.append(PlannedMove(None, thought))
        automatic_moves.play(match, due, now)
        yield from (PlannedMove(action, thought) for action in match.journal.actions)
        match.journal.clear()
        due = automatic_moves.next_due(match)


def _choice(match: Match, bot: Bot) -> Choice:
    """A bot that may make no more offers looks for none, and so gets on with its building."""
    context, table = bot.context, match.table
    trades = context.trades
    if type(table.decision) is not Proposal and check_offer(
        match.state, table, match.clocks, context.seat
    ):
        context.trades = False
    choice = bot.decide(table)
    while _is_refused_already(match, choice.action):
        # The bot finds that no deed has moved, and so takes its offer as refused.
        choice = bot.decide(table)
    context.trades = trades
    return choice


def _is_refused_already(match: Match, action: Action) -> bool:
    """Whether a person has turned down this offer from another bot, which all of them saw."""
    seats = match.state.seats
    if not isinstance(action, Offer) or action.give.deeds or seats[action.to].bot:
        return False
    others = (at for at, seat in enumerate(seats) if seat.bot and at != action.seat)
    return any(_bot_at(match, at).has_offered(action) for at in others)


def _hint(match: Match, asked: HintFor) -> HintGiven:
    # The notes are this function's own, and never leave the server's memory.
    hinter: Hinter = pickle.loads(asked.notes) if asked.notes else Hinter()
    for action in asked.since:
        hinter.hear(action)
    rivals = {at: _bot_at(match, at) for at, seat in enumerate(match.state.seats) if seat.bot}
    coach_bots = coach_for(asked.seat, match.model, rivals)
    # As in the review, the coach knows of the player only what they have done in this turn.
    memory, own = coach_bots.adviser.context.memory, match.adviser(asked.seat).context.memory
    memory.turn, memory.raised, memory.spent = own.turn, own.raised, own.spent
    counsel = hinter.counsel(match.table, coach_bots, lambda action: not match.refusal(action))
    lines = counsel.hint_lines(match.table)
    best, why = lines[0], counsel.why
    hint = Hint(best.actions[0], best.text, english(why), best.phrase, why, lines, counsel.close)
    return HintGiven(hint, pickle.dumps(hinter))


def _terms(match: Match, draft: Offer) -> TermsNamed:
    bot = _bot_at(match, draft.to)
    offer, why = bot.name_terms(match.table, draft)
    terms = NamedTerms(offer, last_turn_of_promise(match.table, draft.seat), english(why), why)
    return TermsNamed(terms, bot.save() if offer else None)
