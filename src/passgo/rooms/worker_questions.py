"""What a room asks a worker to think about, and the forms of the answers."""

import msgspec

from passgo.bots.explained_move import Choice
from passgo.engine.actions import Action, Offer
from passgo.rooms.protocol.messages import Hint, NamedTerms


class BotMoves(msgspec.Struct):
    """The move of a seat's bot, and as many of the moves after it as need no person."""

    seat: int


class HintFor(msgspec.Struct):
    seat: int
    #: The coach's notes from its last hint, and what has been played since.
    notes: bytes | None
    since: list[Action]


class TermsFor(msgspec.Struct):
    draft: Offer


Question = BotMoves | HintFor | TermsFor


class Thought(msgspec.Struct, gc=False):
    """A bot's choice, and its memory afterwards. One that has failed has neither."""

    seat: int
    choice: Choice | None = None
    memory: bytes | None = None


class PlannedMove(msgspec.Struct, gc=False):
    action: Action | None
    #: None if the move takes no thought, as for a standing order.
    thought: Thought | None


class Plan(msgspec.Struct):
    moves: list[PlannedMove]


class HintGiven(msgspec.Struct):
    hint: Hint
    notes: bytes


class TermsNamed(msgspec.Struct):
    terms: NamedTerms
    #: The bot's, which now holds its promise.
    memory: bytes | None


class Failure(msgspec.Struct):
    """The thinking raised an error, so asking again would not help."""

    traceback: str


Answer = Plan | HintGiven | TermsNamed | Failure


class Unanswered(Exception):
    """A command must wait for a worker's answer. It is carried out again when that comes."""

    def __init__(self, question: Question) -> None:
        self.question = question
