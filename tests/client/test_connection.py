"""The socket that `passgo join` and `passgo load` share, against a scripted server."""

import asyncio
import contextlib

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from passgo.client.connection import RoomConnection, Timing
from passgo.rooms.protocol import commands as c
from tests.server.kit import PATIENCE

GOODBYE = {"type": "turned_away", "reason": "Goodbye."}


@contextlib.asynccontextmanager
async def node():
    """A server on loopback, and a queue of the sockets that have said hello to it."""
    sockets, ended = asyncio.Queue(), asyncio.Event()

    async def accept(request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        socket.hello = await socket.receive_json()
        assert socket.hello["type"] == "hello"
        sockets.put_nowait(socket)
        await ended.wait()
        return socket

    app = web.Application()
    app.router.add_get("/api/rooms/ROOM/socket", accept)
    async with TestServer(app, host="127.0.0.1") as server:
        try:
            yield str(server.make_url("")), sockets
        finally:
            ended.set()


@contextlib.asynccontextmanager
async def running(*origins, program=False):
    """A connection, its task, and the types of what it hears, with "lost" for each loss."""
    heard = []
    async with aiohttp.ClientSession() as http, asyncio.timeout(PATIENCE):
        connection = RoomConnection(http, origins, Timing(PATIENCE, (0,)), program=program)
        task = asyncio.create_task(
            connection.run(
                "ROOM", lambda message, _: heard.append(message.type), lambda: heard.append("lost")
            )
        )
        try:
            yield connection, task, heard
        finally:
            task.cancel()


@pytest.mark.parametrize("fault", ["closed", "frozen"])
async def test_an_unanswered_command_is_sent_again_to_the_next_node(fault):
    async with (
        node() as (first, at_first),
        node() as (second, at_second),
        running(first, second) as (connection, task, heard),
    ):
        socket = await at_first.get()
        await connection.send(c.Start("1"))
        sent = await socket.receive_json()
        if fault == "closed":
            await socket.close()
        else:
            connection.reconnect()
        socket = await at_second.get()
        assert await socket.receive_json() == sent
        await socket.send_json({"type": "done", "id": "1"})
        await socket.send_json(GOODBYE)
        assert await task == "Goodbye."
    assert (connection.answer.id, heard) == ("1", ["lost", "done", "turned_away"])


async def test_only_the_commands_own_answer_counts_and_unknown_messages_do_no_harm():
    async with node() as (origin, sockets), running(origin) as (connection, task, heard):
        socket = await sockets.get()
        await connection.send(c.Start("2"))
        for message in (
            {"type": "done", "id": "1"},
            {"type": "refused", "id": None, "reason": "Too fast."},
            {"type": "new", "id": "2"},
            {"type": "newer", "game": 7},
            GOODBYE,
        ):
            await socket.send_json(message)
        await task
    assert (connection.answer, heard) == (None, ["done", "refused", "new", "turned_away"])


async def test_a_program_says_one_hello():
    async with node() as (origin, sockets), running(origin, program=True) as (_, task, _):
        socket = await sockets.get()
        await socket.send_json(GOODBYE | {"why": "protocol"})
        assert await task == "Goodbye."
    assert socket.hello == {"type": "hello", "protocol": 1, "program": True}
