"""Taking the rooms' questions to a worker. Those that come while it is busy share its next job."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from passgo.analysis import worker_answers
from passgo.bots.learned.model import Model
from passgo.rooms.effects import Think
from passgo.rooms.worker_questions import Answer, Failure
from passgo.server.errors import OverLimit
from passgo.server.jobs.worker import Lane, LostInJob, Worker

#: With no more rooms than this, the bots share a process with the other small jobs.
_FEW_ROOMS = 10
_QUESTIONS_AT_ONCE = 16
_DEADLINE_SECONDS = 6
#: A question that loses this many workers is taken for the cause, or it would stop every room.
_MOST_LOSSES = 4
RETRY_SECONDS = 1.0


@dataclass
class _Asked:
    think: Think
    answer: asyncio.Future[Answer]
    losses: int = 0


class Thinker:
    def __init__(self, worker: Worker, model: Model | None, rooms: Callable[[], int]) -> None:
        self._worker = worker
        self._model = model
        self._rooms = rooms
        self._waiting: list[_Asked] = []
        self._task: asyncio.Task[None] | None = None

    async def answer(self, think: Think) -> Answer:
        """If the worker is lost, this waits for another."""
        answer: asyncio.Future[Answer] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Asked(think, answer))
        self._task = self._task or asyncio.create_task(self._answer_waiting())
        return await answer

    @property
    def is_cold(self) -> bool:
        return not self._lane.is_started

    async def warm_up(self) -> None:
        """So that the first bot of a game need not wait for a process to start."""
        await self._lane.warm_up()

    def stop(self) -> None:
        if self._task:
            self._task.cancel()

    @property
    def _lane(self) -> Lane:
        return self._worker.small if self._rooms() <= _FEW_ROOMS else self._worker.bots

    async def _ask(self, thinks: list[Think]) -> list[Answer]:
        async with self._lane.turn() as lane:
            return await lane.run(
                worker_answers.answer_all, thinks, self._model, deadline=_DEADLINE_SECONDS
            )

    async def _answer_waiting(self) -> None:
        while waiting := [asked for asked in self._waiting if not asked.answer.done()]:
            self._waiting = waiting
            # After a loss they go one at a time, to find any that is the cause.
            batch = waiting[: 1 if waiting[0].losses else _QUESTIONS_AT_ONCE]
            answers = await self._try(batch)
            for asked, answer in zip(batch, answers, strict=False):
                if not asked.answer.done():
                    asked.answer.set_result(answer)
        self._waiting, self._task = [], None

    async def _try(self, batch: list[_Asked]) -> Sequence[Answer]:
        """No answers if they are to be asked for again. The lane logs a lost process."""
        try:
            return await self._ask([asked.think for asked in batch])
        except LostInJob:
            for asked in batch:
                asked.losses += 1
            if batch[0].losses >= _MOST_LOSSES:
                return [Failure(f"its worker was lost {_MOST_LOSSES} times in a row")]
        except OverLimit:
            await asyncio.sleep(RETRY_SECONDS)
        except Exception as error:
            return [Failure(repr(error))] * len(batch)
        return []
