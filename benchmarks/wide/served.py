"""What one person does on a server: by routes, and on a socket."""

import asyncio
import io
import json
from functools import partial
from typing import Any

import msgspec

from benchmarks.wide.inputs import Size, offer_for_a_deed, table_of
from benchmarks.wide.visit import Visit, command, on_a_server, send
from passgo.analysis.puzzles import collection
from tools.smoke_features import lesson

_BOTS_SECONDS = 5
_THINK_SECONDS = 15


@on_a_server
async def routes(visit: Visit, size: Size) -> None:
    ask, record = visit.ask, size.record
    upload = ask("POST", "/replays", data=io.BytesIO(record))
    room = f"/rooms/{(await visit.time('upload, with a cold worker', upload))['code']}"
    await visit.time("record", ask("GET", f"{room}/record"))
    await visit.time("replay", ask("GET", f"{room}/replay"))
    await _analyses(visit, record, await visit.time("review", ask("GET", f"{room}/review")))
    # Whoever has the last turn was still in at every earlier one.
    start = {"turn": 100, "seat": table_of(record).turn}
    await visit.time("play from", ask("POST", f"{room}/play", json=start))
    await visit.time("play on", ask("POST", "/records", data=io.BytesIO(record)))
    await visit.time("new game", ask("POST", "/rooms", json={"kind": "bots"}))
    for path in ("/rooms", "/me/page", "/me/data"):
        await visit.time(path, ask("GET", path))


async def _analyses(visit: Visit, record: bytes, review: bytes) -> None:
    async def analyse(data: bytes, **query: object) -> Any:
        params = {key: msgspec.json.encode(value).decode() for key, value in query.items()}
        return await visit.ask("POST", "/analysis", data=io.BytesIO(data), params=params)

    await visit.time("the first analysis", analyse(record))
    seat = (await visit.time("analysis", analyse(record)))["seat"]
    offer = offer_for_a_deed(table_of(record), seat)
    await visit.time("is this deal fair?", analyse(record, lines=False, deal=offer))

    lessons = ((seat, each["try_next"]) for seat, each in enumerate(json.loads(review)["players"]))
    seat, tried = max(((s, t) for s, t in lessons if t), key=lambda pair: pair[1]["step"])
    again = json.loads(record)
    again["actions"][tried["step"] :] = tried["other_actions"]
    ask = partial(analyse, json.dumps(again).encode(), seat=seat, answer_from=tried["step"])
    # Cut short, a large record may go to a lane that has yet to start.
    await visit.time("Try again, the first", ask())
    await visit.time("Try again", ask())


@on_a_server
async def puzzles(visit: Visit, size: Size) -> None:
    async def answer(puzzle: str) -> None:
        actions = collection.shipped()[puzzle].answers[0].actions
        body = msgspec.json.encode({"actions": actions, "tries": 0})
        await visit.ask("POST", f"/puzzles/{puzzle}/answer", data=body)

    await visit.time("the first puzzle", visit.ask("GET", "/puzzles/next/daily"))
    await asyncio.sleep(_THINK_SECONDS)
    first, *others, last = list(collection.shipped())[: size.batch]
    await visit.time("the first answer", answer(first))
    for puzzle in others:
        await answer(puzzle)
    await visit.time("an answer", answer(last))
    await visit.time("the next puzzle", visit.ask("GET", "/puzzles/next/all"))
    await visit.time("/puzzles", visit.ask("GET", "/puzzles"))
    await visit.time("the whole lesson, with a cold worker", lesson(visit.http, visit.node.url))


@on_a_server
async def socket(visit: Visit, size: Size) -> None:
    code = (await visit.ask("POST", "/records", data=io.BytesIO(size.record)))["code"]
    async with visit.http.ws_connect(f"{visit.node.url}/api/rooms/{code}/socket") as socket:
        hello = await visit.time("hello", send(socket, "update", type="hello", protocol=1))
        seat, step = hello["you"]["seat"], hello["game"]["step"]
        await visit.time("recall", send(socket, "recalled", type="recall", before=10**6))
        await visit.time("say", command(socket, "say", text="Hello"))
        await visit.time("ask_plan", command(socket, "ask_plan", levels={}))
        await visit.time("ask_hint, the first", command(socket, "ask_hint"))
        hint = await visit.time("ask_hint", command(socket, "ask_hint"))
        offer = offer_for_a_deed(table_of(size.record), seat)
        await visit.time("ask_terms", command(socket, "ask_terms", action=offer))
        await visit.time("act", command(socket, "act", step=step, action=hint["hint"]["action"]))

        async def watch_bots() -> None:
            await command(socket, "stand_in", seat=seat, on=True)
            await asyncio.sleep(_BOTS_SECONDS)

        await visit.time(f"bots, for {_BOTS_SECONDS} s", watch_bots())
