"""The worker's jobs for an analysis, and for playing on after Try again."""

import msgspec

from passgo.analysis import try_again
from passgo.analysis.lesson.answer import analyse_lesson
from passgo.analysis.position_report import Question, analyse
from passgo.analysis.trial_game import BadQuestion
from passgo.bots.learned.model import Model
from passgo.engine.actions import Action
from passgo.engine.formats.record import RefusedAt
from passgo.rooms import creation
from passgo.server.errors import HttpError
from passgo.server.jobs import tasks


def encoded_analysis(data: bytes, question: Question, model: Model | None) -> bytes:
    with tasks.uploaded(data) as (record, _):
        try:
            if question.lesson:
                return msgspec.json.encode(analyse_lesson(record, question))
            return msgspec.json.encode(analyse(record, question, model))
        except BadQuestion as error:
            raise HttpError(400, error.phrase) from None


def play_on_after(
    game: tasks.StoredGame, step: int, seat: int, answer: list[Action], new: tasks.NewRoomParts
) -> tasks.Opened:
    resources = new.resources()
    with game.record() as record:
        so_far = try_again.with_answer(record, step, seat, answer, resources.secret())
        try:
            room = creation.from_record(so_far, seat, new.creator, resources, 0)
        except RefusedAt as error:
            # The game's own actions have just been played, so the fault is in the answer.
            raise HttpError(400, error.told) from None
    return new.opened(room, [])
