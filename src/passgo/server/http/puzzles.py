"""Puzzles' routes. Each answers only about whoever's cookie it gets, and none makes a room."""

import asyncio
import contextlib
from collections import Counter

import msgspec
from aiohttp import web

from passgo.analysis.puzzles import collection, own_mistakes
from passgo.analysis.puzzles.marking import choices_of
from passgo.analysis.puzzles.progress import Progress, Result, day_of
from passgo.lab.puzzles.puzzle import KINDS, Puzzle
from passgo.server.errors import HttpError, OverLimit
from passgo.server.http.api import answer, body_of, required_person
from passgo.server.http.identity import device_of, language_of, name_of
from passgo.server.http.lookup import HUB
from passgo.server.http.puzzle_schemas import (
    NextPuzzle,
    PosedPuzzle,
    PuzzleAnswer,
    PuzzleOutcome,
    PuzzleStanding,
    PuzzleTheme,
)
from passgo.server.http.uploads import lane_for
from passgo.server.jobs import puzzle_tasks, tasks
from passgo.server.runtime.damaged_rooms import DamagedRoom
from passgo.server.store.puzzle_progress import Mistake, ReviewedGame
from passgo.text.phrase import phrase

#: Mistakes are taken from so many of the latest games, while fewer than so many are open.
_LATEST_GAMES, _MOST_OPEN = 10, 30
#: About the most CPU seconds to mark an answer, and to play an action of a record.
_MARKING_COST, _ACTION_COST = 0.1, 100e-6
_ROW_BYTES = 256
#: An auction in steps of $1 makes a long answer.
_LARGEST_ANSWER = 256 * 1024

routes = web.RouteTableDef()


async def _solver(request: web.Request) -> str:
    hub, person = request.app[HUB], required_person(request)
    if await hub.password.is_needed(device_of(request)):
        raise HttpError(401, phrase("error.password"))
    hub.limiter.pace("changes", person, "puzzles")
    if address := hub.limiter.address(request):
        hub.limiter.pace("analyses", address, "puzzles")
    return person


def _standing(progress: Progress, date: float) -> PuzzleStanding:
    puzzles, today = collection.shipped().values(), day_of(date)
    counts = Counter(puzzle.kind for puzzle in puzzles)
    solved = Counter(puzzle.kind for puzzle in puzzles if progress.has_solved(puzzle.id))
    return PuzzleStanding(
        progress.level,
        sum(result.solved for result in progress.results.values()),
        len(collection.to_mend(progress)),
        today,
        progress.days.get(today),
        progress.streak(today),
        progress.best_streak,
        [PuzzleTheme(kind, solved[kind], counts[kind]) for kind in KINDS],
    )


async def _with_new_mistakes(request: web.Request, person: str) -> Progress:
    hub = request.app[HUB]
    store, address = hub.store.puzzles, hub.limiter.address(request)
    progress = await store.of(person)
    for game in await store.reviewed_games(person, _LATEST_GAMES):
        is_full = sum(not progress.has_solved(each) for each in progress.mistakes) >= _MOST_OPEN
        if is_full or not hub.limiter.may_store("extras", address):
            break
        known = progress.mistakes.keys() | progress.results.keys()
        steps = await asyncio.to_thread(own_mistakes.steps_in, game.review, game.id, game.seat)
        if new := {puzzle: step for puzzle, step in steps.items() if puzzle not in known}:
            # A game that cannot be read just now is looked at again the next time.
            with contextlib.suppress(DamagedRoom, HttpError, OverLimit):
                await _keep_mistakes(request, person, game, new)
                progress = await store.of(person)
    return progress


async def _keep_mistakes(
    request: web.Request, person: str, game: ReviewedGame, steps: dict[str, int]
) -> None:
    hub = request.app[HUB]
    if not (room := await hub.peek(game.code)):
        return
    async with lane_for(request, _ACTION_COST * room.state.step * len(steps)) as lane:
        stored = tasks.StoredGame.of(room, await hub.repairs.actions(room))
        records = await lane.run(puzzle_tasks.packed_mistakes, stored, game.seat, [*steps.values()])
    mistakes = [
        Mistake(puzzle, game.seat, game.date, record)
        for puzzle, record in zip(steps, records, strict=True)
    ]
    hub.limiter.stored(sum(map(len, records)), hub.limiter.address(request))
    await hub.store.puzzles.keep(person, mistakes)


@routes.get("/api/puzzles")
async def get_standing(request: web.Request) -> web.Response:
    progress = await _with_new_mistakes(request, await _solver(request))
    return answer(_standing(progress, request.app[HUB].clock.date()))


@routes.get("/api/puzzles/next/{run}")
async def get_next(request: web.Request) -> web.Response:
    hub, person, run = request.app[HUB], await _solver(request), request.match_info["run"]
    if run not in ("daily", "mistakes", "all", *KINDS):
        raise HttpError(404, phrase("ui.no_page"))
    today, after = day_of(hub.clock.date()), request.query.get("after", "")
    if run == "mistakes":
        progress = await _with_new_mistakes(request, person)
        chosen = collection.next_to_mend(progress, after)
    else:
        progress = await hub.store.puzzles.of(person)
        daily = collection.of_the_day(today).id
        kinds = [kind for kind in KINDS if run in (kind, "all")]
        but = {daily} if after in progress.results else {daily, after}
        chosen = collection.next_in_run(progress, person, kinds, but) if kinds else daily
    if not chosen:
        return answer(NextPuzzle(None))
    # While they think about it.
    hub.begin(hub.worker.small.warm_up())
    posed = await _posed(request, person, chosen, progress)
    posed.day_is_counted = run == "daily" and today in progress.days
    return answer(NextPuzzle(posed))


async def _find(request: web.Request, person: str, wanted: str) -> Puzzle | Mistake:
    found = collection.shipped().get(wanted) or (
        wanted.isalnum() and await request.app[HUB].store.puzzles.mistake(person, wanted)
    )
    if not found:
        raise HttpError(404, phrase("puzzle.gone"))
    return found


async def _posed(request: web.Request, person: str, chosen: str, progress: Progress) -> PosedPuzzle:
    found, result = await _find(request, person, chosen), progress.results.get(chosen)
    tries, failed = result.tries if result else 0, bool(result and not result.solved)
    posed = PosedPuzzle(chosen, None, {}, found.seat, tries, failed)
    if isinstance(found, Puzzle):
        posed.kind, posed.rival_limit = found.kind, found.rival_limit
        posed.choices = choices_of(found) if found.kind == "deal" else []
        record = msgspec.json.encode(found.record)
    else:
        record = found.unpacked()
    name = await name_of(request.app[HUB].store, person, language_of(request))
    posed.record = msgspec.json.decode(record)
    collection.name_players(posed.record["players"], found.seat, name)
    return posed


@routes.post("/api/puzzles/{puzzle}/answer")
async def give_answer(request: web.Request) -> web.Response:
    hub, person, wanted = request.app[HUB], await _solver(request), request.match_info["puzzle"]
    given, store = await body_of(request, PuzzleAnswer, largest=_LARGEST_ANSWER), hub.store.puzzles
    found, address = await _find(request, person, wanted), hub.limiter.address(request)
    hub.limiter.check_storage("extras", address)
    async with lane_for(request, _MARKING_COST) as lane:
        asked = found if isinstance(found, Puzzle) else (found.unpacked(), found.seat)
        model = hub.resources.model
        marked = await lane.run(puzzle_tasks.marked, asked, given.actions, given.bid_limit, model)
    progress, date, change = await store.of(person), hub.clock.date(), 0.0
    if marked.grade and marked.grade.verdict != "untested":
        solved, earlier = marked.grade.verdict == "right", progress.results.get(wanted)
        if given.tries == (earlier.tries if earlier else 0):
            if isinstance(found, Puzzle) and not earlier:
                change = progress.level_change(collection.level_of(found), solved=solved)
            hub.limiter.stored(_ROW_BYTES, address)
            result = Result(given.tries + 1, solved, change, date)
            await store.count(person, wanted, result, collection.day_with(wanted, date))
            progress = await store.of(person)
        elif earlier and (given.tries, earlier.tries, earlier.solved) == (0, 1, solved):
            # The same answer again gets the same reply.
            change = earlier.change
    comes_back = wanted in collection.to_mend(progress)
    return answer(PuzzleOutcome(marked, _standing(progress, date), round(change), comes_back))
