"""A private server's password, and the browsers that have given it."""

import asyncio
import hashlib
import hmac
import secrets
import unicodedata

import msgspec

from passgo.server.store import Store

_ROUNDS = 200_000
#: For a password from a flag, from which every node and every run must derive the same key.
_FIXED_SALT = b"passgo"


class Digest(msgspec.Struct, frozen=True):
    """All that is kept of a password."""

    salt: bytes
    key: bytes


def digest_of(typed: str, salt: bytes | None = None) -> Digest:
    """Slow, since a backup holds the proofs."""
    # Phones add a space after a word, and keyboards differ in how they compose accents.
    plain = unicodedata.normalize("NFKC", typed).strip().encode(errors="replace")
    salt = salt or secrets.token_bytes(16)
    return Digest(salt, hashlib.pbkdf2_hmac("sha256", plain, salt, _ROUNDS))


class Password:
    """Each browser's proof is stored, so it holds on every node until the password changes."""

    def __init__(self, password: str | None, store: Store) -> None:
        self.digest = None if password is None else digest_of(password, _FIXED_SALT)
        #: Held while a guess is judged and counted, so that many at once cannot pass the limit.
        self.guessing = asyncio.Lock()
        self._store = store

    async def matches(self, typed: str) -> bool:
        if (digest := self.digest) is None:
            return True
        guess = await asyncio.to_thread(digest_of, typed, digest.salt)
        # The password may have changed meanwhile.
        return digest is self.digest and hmac.compare_digest(guess.key, digest.key)

    async def is_needed(self, device: str | None) -> bool:
        if self.digest is None:
            return False
        return device is None or await self._store.access.proof_of(device) != self._proof(device)

    async def unlock(self, device: str) -> None:
        await self._store.access.set_proof(device, self._proof(device))

    def _proof(self, device: str) -> str:
        key = self.digest.key if self.digest else b""
        return hmac.new(key, device.encode(), "sha256").hexdigest()
