"""What request handlers share: the hub, the limits, and finding the room that a URL names."""

from aiohttp import web

from passgo.rooms.names import read_code
from passgo.server.driver import Driver
from passgo.server.hub import Hub
from passgo.server.identity import person_of
from passgo.server.limits import Gate, OverLimit

HUB = web.AppKey("hub", Hub)
GATE = web.AppKey("gate", Gate)


async def find_room(request: web.Request) -> Driver | None:
    """Raises `OverLimit` after too many wrong codes, or `StoreError`."""
    gate = request.app[GATE]
    address = gate.address(request)
    may_guess = gate.may_guess(address)
    code = read_code(request.match_info["code"])
    driver = await request.app[HUB].find(code) if code.isascii() and code.isalnum() else None
    # One guesser must not lock the rest of a classroom out of their own games.
    belongs = driver and driver.room.scene.state.member_of(person_of(request) or "") is not None
    if not may_guess and not belongs:
        raise OverLimit("Too many wrong room codes have come from your address. Wait a minute.")
    if driver is None:
        gate.guessed_wrong(address)
    return driver
