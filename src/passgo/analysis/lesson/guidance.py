"""What the client is told of the lesson at one position."""

import msgspec

from passgo.engine.actions import Action
from passgo.text.phrase import Phrase


class Guidance(msgspec.Struct, omit_defaults=True):
    #: How much of the lesson is done, from 0 to 1.
    progress: float
    #: What the last action brought about. Each sentence is read before the game goes on.
    news: list[Phrase]
    #: What the learner is asked to do, or what the bot is about to do.
    say: Phrase
    #: The actions that do it. There are none once the game is won.
    moves: list[Action]
    #: If those are made in Manage: the level that each deed is to have.
    levels: dict[int, int] = {}
