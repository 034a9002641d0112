"""Taking the rooms' questions to a worker. Those that come while it is busy share its next job."""

import asyncio
import contextlib
from collections.abc import Callable

from passgo.analysis import thinking
from passgo.bots.learned.model import Model
from passgo.rooms.effects import Think
from passgo.rooms.questions import Answer, Failure
from passgo.server.jobs.worker import Lane, Worker
from passgo.server.limits import OverLimit

#: With no more rooms than this, the bots share a process with the other small jobs.
_FEW_ROOMS = 10
_QUESTIONS_AT_ONCE = 16
RETRY_SECONDS = 1.0


class Thinker:
    def __init__(self, worker: Worker, model: Model | None, rooms: Callable[[], int]) -> None:
        self._worker = worker
        self._model = model
        self._rooms = rooms
        self._waiting: list[tuple[Think, asyncio.Future[Answer]]] = []
        self._task: asyncio.Task[None] | None = None

    async def answer(self, think: Think) -> Answer:
        """If the worker is lost, this waits for another."""
        answer: asyncio.Future[Answer] = asyncio.get_running_loop().create_future()
        self._waiting.append((think, answer))
        self._task = self._task or asyncio.create_task(self._answer_waiting())
        return await answer

    @property
    def is_cold(self) -> bool:
        return not self._lane.is_started

    async def warm_up(self) -> None:
        """So that the first bot of a game need not wait for a process to start."""
        if self.is_cold:
            with contextlib.suppress(OverLimit):
                await self._ask([])

    def stop(self) -> None:
        if self._task:
            self._task.cancel()

    @property
    def _lane(self) -> Lane:
        return self._worker.small if self._rooms() <= _FEW_ROOMS else self._worker.bots

    async def _ask(self, thinks: list[Think]) -> list[Answer]:
        async with self._lane.turn() as lane:
            return await lane.run(thinking.answer_all, thinks, self._model)

    async def _answer_waiting(self) -> None:
        while batch := self._waiting[:_QUESTIONS_AT_ONCE]:
            try:
                answers = await self._ask([think for think, _ in batch])
            except OverLimit:
                # The lane has logged it, and starts a new process.
                await asyncio.sleep(RETRY_SECONDS)
                continue
            except Exception as error:
                answers = [Failure(repr(error))] * len(batch)
            del self._waiting[: len(batch)]
            for (_, waiting), answer in zip(batch, answers, strict=True):
                if not waiting.cancelled():
                    waiting.set_result(answer)
        self._task = None
