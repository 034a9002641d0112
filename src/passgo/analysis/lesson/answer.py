"""The analysis route's answer for the lesson."""

from msgspec.structs import replace

from passgo.analysis.lesson import teacher
from passgo.analysis.lesson.guidance import Guidance
from passgo.analysis.lesson.lesson_game import TOPICS, Astray, LessonGame
from passgo.analysis.lesson.news import OPENING, news_of
from passgo.analysis.lesson.setup import CHEST, LEARNER, POSITION
from passgo.analysis.lesson.tasks import task_at
from passgo.analysis.position_report import Analysis, Question, analyse
from passgo.analysis.trial_game import BadQuestion
from passgo.bots.live.named_terms import check_draft
from passgo.engine import actions as a
from passgo.engine.formats.record import Record
from passgo.rooms.protocol.messages import NamedTerms
from passgo.text.english import english
from passgo.text.phrase import Phrase, phrase


def analyse_lesson(given: Record, question: Question) -> Analysis:
    """Only the record's actions are read. Raises `RefusedAt` and `BadQuestion`."""
    players = [{"name": "Learner"}, {"name": "Teacher"}]
    record = Record(1, players, position=POSITION, chest=CHEST, actions=given.actions)
    lesson = LessonGame()
    try:
        played = [action for action, _ in record.play(lesson)]
    except Astray:
        raise BadQuestion(phrase("learn.astray.other")) from None
    if not lesson.can_be_finished():
        raise BadQuestion(_why_not(played[-1]))
    record.dice = list(lesson.luck.given)
    plain = replace(question, seat=LEARNER, lines=False, answer_from=None, terms=None)
    analysis = analyse(record, plain, None)
    analysis.lesson = guidance_for(lesson)
    if question.terms:
        analysis.terms = _terms(lesson, question.terms)
    return analysis


def guidance_for(lesson: LessonGame) -> Guidance:
    table, progress = lesson.table, round(len(lesson.covered) / len(TOPICS), 2)
    if not table.decision:
        return Guidance(1, [], phrase("learn.do.won"), [])
    news = [*news_of(lesson.events, table)] if lesson.events else OPENING
    say, moves, levels = task_at(table, table.decision)
    return Guidance(progress, news, say, [*moves], levels or {})


def _why_not(action: a.Action) -> Phrase:
    match action:
        case a.Resign() | a.Bankrupt():
            return phrase("learn.astray.give_up")
        case a.Pass():
            return phrase("learn.astray.pass")
        case a.Bid():
            return phrase("learn.astray.bid")
        case a.Roll() | a.EndTurn():
            return phrase("learn.astray.not_yet")
        case a.Offer():
            return phrase("learn.astray.deal")
    return phrase("learn.astray.other")


def _terms(lesson: LessonGame, draft: a.Offer) -> NamedTerms:
    """The same deeds, with the cash that makes the deal even."""
    table = lesson.table
    if draft.seat != LEARNER:
        raise BadQuestion(phrase("room.not_your_seat"))
    if refusal := check_draft(table, draft):
        raise BadQuestion(refusal.phrase)
    give, take = replace(draft.give, cash=0), replace(draft.take, cash=0)
    offer = replace(
        draft, give=replace(give, cash=max(0, teacher.shortfall(give, take))), take=take
    )
    agreed = lesson.can_be_finished(offer)
    why = phrase("learn.terms.yes" if agreed else "learn.terms.no")
    return NamedTerms(offer if agreed else None, table.turns, english(why), why)
