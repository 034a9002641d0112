"""Why an action is not allowed."""

import msgspec

from passgo.text.english import english
from passgo.text.phrase import Phrase, phrase


class Refusal(msgspec.Struct, frozen=True):
    """The rule that forbids an action (such as "B1"), and what to tell the player."""

    rule: str
    phrase: Phrase

    @property
    def reason(self) -> str:
        return english(self.phrase)

    def __hash__(self) -> int:
        return hash((self.rule, self.phrase.key))


class Refused(Exception):
    """Raised by `Game.apply` for an action that is not allowed. Nothing has changed."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal.reason)
        self.rule = refusal.rule
        self.reason = refusal.reason
        self.phrase = refusal.phrase


def short_of(rule: str, cost: int, cash: int) -> Refusal | None:
    if cash >= cost:
        return None
    return Refusal(rule, phrase("refusal.short", amount=cost, cash=cash))
