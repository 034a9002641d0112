import asyncio
import gc
import sys
import weakref

from passgo.server import garbage
from tests.server.kit import eventually


class Knot:
    def __init__(self):
        self.itself = self


async def test_young_garbage_goes_soon_and_old_garbage_once_the_heap_has_grown(monkeypatch):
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

        ballast = [object() for _ in range(sys.getallocatedblocks())]
        await eventually(lambda: old() is None)
        del ballast
    finally:
        collecting.cancel()
        await asyncio.wait([collecting])
        gc.unfreeze()
    assert gc.isenabled()
