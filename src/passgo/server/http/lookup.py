"""What request handlers share: the hub, and finding the room that a URL names."""

from aiohttp import web

from passgo.rooms.people.names import read_code
from passgo.rooms.room import Room
from passgo.server.http.identity import person_of
from passgo.server.runtime.hub import Hub

HUB = web.AppKey("hub", Hub)


async def find_room(request: web.Request) -> Room | None:
    """A copy, as it was last saved. Raises `OverLimit` after too many wrong codes."""
    hub = request.app[HUB]
    limiter, code = hub.limiter, read_code(request.match_info["code"])
    room = await hub.peek(code) if code.isascii() and code.isalnum() else None
    # Members skip the limit, so that a guesser at their address cannot lock them out.
    if room and room.state.member_of(person_of(request) or "") is not None:
        return room
    # Checked after the `await`, so that concurrent guesses cannot share one token.
    limiter.guessed(limiter.address(request), right=room is not None)
    return room
