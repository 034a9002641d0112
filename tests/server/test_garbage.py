import asyncio
import gc
import sys
import weakref

from aiohttp import web

from passgo.engine import actions as a
from passgo.rooms.protocol import commands as c
from passgo.rooms.state import RoomState
from passgo.server import garbage
from tests.engine.kit import player
from tests.server.kit import eventually


class Knot:
    def __init__(self):
        self.itself = self


async def test_young_garbage_goes_soon_and_old_garbage_once_the_heap_has_grown_unexpectedly(
    monkeypatch,
):
    monkeypatch.setattr(garbage, "_YOUNG_SECONDS", 0.001)
    collecting = asyncio.create_task(garbage.collect())
    try:
        await eventually(lambda: not gc.isenabled())
        kept = Knot()
        old, young = weakref.ref(kept), weakref.ref(Knot())
        await eventually(lambda: young() is None)
        del kept
        young = weakref.ref(Knot())
        await eventually(lambda: young() is None)
        assert old() is not None

        blocks = sys.getallocatedblocks()
        with garbage.expecting(lambda: blocks):
            ballast = [object() for _ in range(blocks)]
            for _ in range(3 * garbage._YOUNG_ROUNDS_A_LOOK):
                young = weakref.ref(Knot())
                await eventually(lambda young=young: young() is None)
            assert old() is not None
        await eventually(lambda: old() is None)
        del ballast
    finally:
        collecting.cancel()
        await asyncio.wait([collecting])
        gc.unfreeze()
    assert gc.isenabled()


async def test_rooms_sockets_and_refused_uploads_are_freed_without_the_collector(site):
    def alive():
        kinds = (RoomState, web.WebSocketResponse, web.Request)
        return [
            each for each in gc.get_objects() if isinstance(each, kinds) and id(each) not in old
        ]

    gc.collect()
    before = gc.get_objects()
    old = set(map(id, before))
    gc.disable()
    try:
        ada, bo = await site.table(player(), player(), player(), bots=[2])
        await ada.act(a.Roll)
        await bo.refused(c.Start)
        await site.wait(200)
        refused = await ada.browser.request("POST", "/api/records", data=b"{" * 100_000)
        assert refused.status == 400
        assert (await ada.browser.request("GET", "/nowhere")).status == 404
        assert len(alive()) >= 5
        await ada.socket.close()
        bo.socket._response.connection.transport.abort()
        await eventually(lambda: not site.hub.awake[ada.code].room.links)
        await site.http.close()
        await site.wait(3600)
        await eventually(lambda: not alive())
    finally:
        gc.enable()
