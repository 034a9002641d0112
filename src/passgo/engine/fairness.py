"""A seed that neither the server nor a player picks alone. docs/fair-dice.md gives the method."""

import hashlib
import hmac
from collections.abc import Sequence

import msgspec


class Fairness(msgspec.Struct, frozen=True):
    """Where a seed came from. Only the fingerprint may be shown before the game is over."""

    fingerprint: str
    secret: str
    #: What each seat contributed.
    texts: tuple[str, ...] = ()

    @classmethod
    def promise(cls, secret: str) -> "Fairness":
        return cls(fingerprint_of(secret), secret)


def fingerprint_of(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def seed_from(secret: str, texts: Sequence[str]) -> str:
    return hmac.digest(secret.encode(), "\n".join(texts).encode(), "sha256").hex()
