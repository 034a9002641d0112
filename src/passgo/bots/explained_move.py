"""A move, and why."""

import msgspec

from passgo.engine.actions import Action
from passgo.text.phrase import Phrase


class Choice(msgspec.Struct, frozen=True, gc=False):
    action: Action
    why: Phrase
