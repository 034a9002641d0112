"""Why an action is not allowed."""

import msgspec


class Refusal(msgspec.Struct, frozen=True):
    """The rule that forbids an action (such as "B1"), and a sentence for the player."""

    rule: str
    reason: str


class Refused(Exception):
    """Raised by `Game.apply` for an action that is not allowed. Nothing has changed."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal.reason)
        self.rule = refusal.rule
        self.reason = refusal.reason


def short_of(rule: str, cost: int, cash: int) -> Refusal | None:
    if cash >= cost:
        return None
    return Refusal(rule, f"That costs ${cost:,} and you have ${cash:,}.")
