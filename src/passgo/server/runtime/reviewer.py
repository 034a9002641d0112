"""Reviews: made by a worker, kept in the store, and made unasked for the accuracy in results."""

import contextlib
import logging

from passgo.analysis.review.report import EDITION
from passgo.rooms.room import Room
from passgo.rooms.room_context import RoomResources
from passgo.server.errors import HttpError, OverLimit
from passgo.server.jobs import tasks
from passgo.server.jobs.fair_queue import Asker
from passgo.server.jobs.worker import Worker
from passgo.server.runtime.damaged_rooms import DamagedRoom, Repairs
from passgo.server.runtime.scorer import Peek
from passgo.server.scoring import game_id
from passgo.server.store import Store, StoreError

log = logging.getLogger(__name__)

#: About the most CPU seconds for each action, with a model and without.
_COST, _BARE_COST = 3e-3, 300e-6


class Reviewer:
    def __init__(
        self, store: Store, repairs: Repairs, worker: Worker, resources: RoomResources, peek: Peek
    ) -> None:
        self._store = store
        self._repairs = repairs
        self._worker = worker
        self._resources = resources
        self._peek = peek
        self._under_way: set[str] = set()

    async def review(self, room: Room, asker: Asker) -> bytes:
        """As gzipped JSON. Raises `HttpError` or `OverLimit`."""
        kept = await self._store.reviews.kept(room.state.code, self._edition(room))
        return kept or await self._make(room, asker)

    def _edition(self, room: Room) -> str:
        model = self._resources.model
        return f"{EDITION} {model and model.checksum} {room.state.step}"

    async def _make(self, room: Room, asker: Asker) -> bytes:
        state, model = room.state, self._resources.model
        tasks.check_length(state.step)
        async with self._worker.turn(state.step * (_COST if model else _BARE_COST), asker) as lane:
            # It may have been made while this waited.
            kept = await self._store.reviews.kept(state.code, self._edition(room))
            if kept and not await self._store.reviews.is_unreviewed(state.code):
                return kept
            stored = tasks.StoredGame.of(room, await self._repairs.actions(room))
            packed, accuracies = await lane.run(tasks.packed_review, stored, model)
            await self._keep(room, packed, accuracies)
        return packed

    async def _keep(self, room: Room, packed: bytes, accuracies: list[float | None]) -> None:
        assert room.game
        state, model = room.state, self._resources.model
        reviews, game = self._store.reviews, game_id(state, room.game)
        counted = await self._store.careers.has_counted(game)
        try:
            await reviews.keep(state.code, self._edition(room), packed, game, accuracies)
            if model and counted:
                await reviews.cross_off(state.code)
        except StoreError as error:
            log.warning("a review could not be kept: %s", error, extra={"room": state.code})

    async def catch_up(self, person: str = "") -> None:
        """Work out the accuracies that results still lack: a person's, or else all."""
        if not self._resources.model:
            return
        with contextlib.suppress(StoreError):
            for code in await self._store.reviews.unreviewed(person):
                if code not in self._under_way:
                    self._under_way.add(code)
                    try:
                        await self._catch_up_on(code, Asker(person=person or None))
                    finally:
                        self._under_way.discard(code)

    async def prepare(self, code: str) -> None:
        """Make a game's review as it ends, while its players are still looking at the result."""
        if self._resources.model:
            with contextlib.suppress(StoreError):
                await self._catch_up_on(code, Asker())

    async def _catch_up_on(self, code: str, asker: Asker) -> None:
        try:
            if await self._store.reviews.is_unreviewed(code) and (room := await self._peek(code)):
                await self._make(room, asker)
        except OverLimit:
            # The workers are busy or stopping, so it stays on the list.
            pass
        except (HttpError, DamagedRoom):
            await self._store.reviews.cross_off(code)
        except StoreError:
            raise
        except Exception:
            # One odd game must not hold up the rest, hour after hour.
            log.exception("a game could not be reviewed", extra={"room": code})
            await self._store.reviews.cross_off(code)
