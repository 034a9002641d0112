"""A private server's password, and the browsers that have given it."""

import hashlib
import hmac
import unicodedata

from passgo.server.store import Store

_ROUNDS = 200_000


def _plain(typed: str) -> bytes:
    """Phones add a space after a word, and keyboards differ in how they compose accents."""
    return unicodedata.normalize("NFKC", typed).strip().encode(errors="replace")


class Password:
    """Each browser's proof is stored, so it holds on every node until the password changes."""

    def __init__(self, password: str | None, store: Store) -> None:
        self._store = store
        self._password = None if password is None else _plain(password)
        # Slow to derive, since a backup holds the proofs.
        self._key = self._password and hashlib.pbkdf2_hmac(
            "sha256", self._password, b"passgo", _ROUNDS
        )

    def matches(self, typed: str) -> bool:
        return self._password is None or hmac.compare_digest(_plain(typed), self._password)

    async def is_needed(self, device: str | None) -> bool:
        if self._password is None:
            return False
        return device is None or await self._store.access.proof_of(device) != self._proof(device)

    async def unlock(self, device: str) -> None:
        await self._store.access.set_proof(device, self._proof(device))

    def _proof(self, device: str) -> str:
        return hmac.new(self._key or b"", device.encode(), "sha256").hexdigest()
