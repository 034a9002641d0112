"""Whether saves work just now, for `/healthz`."""

import asyncio
import contextlib
import logging
import secrets
from collections.abc import Iterator

from passgo.rooms import creation
from passgo.rooms.room_context import RoomResources
from passgo.server.clock import Clock
from passgo.server.store import Store, StoreError
from passgo.server.store.room_version import version_of
from passgo.text.phrase import verbatim

log = logging.getLogger(__name__)

#: More than any one move, so that a disk with a few pages left still counts as full.
_TRIAL_BYTES = 128 * 1024


class Health:
    """Makes a trial save after a failed write, since an unhealthy node gets no real saves."""

    def __init__(self, store: Store, clock: Clock) -> None:
        self._store = store
        self._clock = clock
        self._in_doubt = False
        self._failing = False
        self._trial: asyncio.Task[None] | None = None

    @contextlib.contextmanager
    def watching(self) -> Iterator[None]:
        """Wrap a write to the store, to note whether it fails."""
        try:
            yield
        except StoreError:
            self._in_doubt = True
            raise

    async def saves_work(self) -> bool:
        if self._in_doubt or self._failing or self._store.short_of_space:
            self._trial = self._trial or asyncio.create_task(self._try())
            await asyncio.shield(self._trial)
        return not self._failing

    async def _try(self) -> None:
        self._in_doubt = False
        try:
            await self._save_and_delete_a_room()
        except StoreError as error:
            if not self._failing:
                log.error("saves are failing, so /healthz answers 503: %s", error)
            self._failing = True
        else:
            if self._failing:
                log.warning("saves work again, so /healthz answers 200")
            self._failing = False
        finally:
            self._trial = None

    async def _save_and_delete_a_room(self) -> None:
        """A real lobby, so that one left behind by a crash is purged like any other."""
        nobody = creation.Creator("", "Health check")
        room = creation.new_room("private", nobody, RoomResources(), self._clock.now())
        # Nobody can type this code, and no room has it.
        code = room.state.code = f"health-{secrets.token_hex(8)}"
        room.announce(verbatim(secrets.token_hex(_TRIAL_BYTES // 4)))
        await self._store.save(version_of(room.first_save(), self._clock.date()))
        try:
            await self._store.delete(code)
        except StoreError:
            await self._store.release(code)
            raise
