"""The worker's jobs for puzzles."""

import gzip

import msgspec

from passgo.analysis.puzzles import marking, own_mistakes
from passgo.analysis.trial_game import BadQuestion
from passgo.bots.learned.model import Model
from passgo.engine.actions import Action
from passgo.lab.puzzles.puzzle import Puzzle
from passgo.server.errors import HttpError
from passgo.server.jobs import tasks


def packed_mistakes(game: tasks.StoredGame, seat: int, steps: list[int]) -> list[bytes]:
    with game.record() as record:
        cut = [own_mistakes.record_until(record, step, seat) for step in steps]
    return [gzip.compress(msgspec.json.encode(each), mtime=0) for each in cut]


def marked(
    asked: Puzzle | tuple[bytes, int],
    actions: list[Action],
    bid_limit: int | None,
    model: Model | None,
) -> marking.Marked:
    """`asked` is a shipped puzzle, or a mistake's record and seat."""
    try:
        if isinstance(asked, Puzzle):
            return marking.mark(asked, actions, model)
        with tasks.uploaded(asked[0]) as (record, _):
            return own_mistakes.mark(record, asked[1], actions, bid_limit, model)
    except BadQuestion as error:
        raise HttpError(400, error.phrase) from None
