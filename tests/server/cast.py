"""A room in any phase, with every kind of person in or around it."""

from dataclasses import dataclass

from passgo.rooms import creation
from passgo.rooms.protocol import commands as c
from passgo.rooms.state import TOKENS, RoomSettings, Seat
from tests.engine import kit as engine_kit
from tests.engine.kit import OUT, player
from tests.server.kit import Tab

PRIVATE_WORD = "A private word"
#: The seats in a game. The fourth's person is away.
HOST, PLAYER, BANKRUPT, AWAY = range(4)
#: Members with no seat: one for the host to seat or remove, and then the one being tried.
GUEST, ME = 5, 6


@dataclass
class Cast:
    host: Tab
    player: Tab
    #: The person whose rights are being tried.
    me: Tab
    #: Held so that their sockets stay open.
    others: list[Tab]

    @property
    def seat(self):
        """Mine, or else the host's."""
        return (self.me.you and self.me.you.seat) or HOST


async def gather(site, phase, kind):
    """People knock, or have only the link, where nobody may watch."""
    closed = kind in ("knocker", "link", "tv", "waiting tv") and phase != "lobby"
    host, second, third, away = await _seated(site, spectators=not closed)
    code, people = host.code, {"host": host, "player": second, "bankrupt": third}
    await host.do(c.Say, PRIVATE_WORD)
    await away.socket.close()
    await host.until(lambda tab: tab.room.seats[AWAY].away)
    if phase != "lobby":
        await host.do(c.Start, fill_with_bots=False)

    async def newcomer():
        return await site.browser().join(code, watch=not closed, knock=closed)

    guest = await newcomer()
    if kind in ("spectator", "knocker", "removed"):
        people[kind] = await newcomer()
    people["waiting tv"] = await site.browser().join(code, screen=True)
    if kind == "tv":
        people[kind] = await site.browser().join(code, screen=True)
        await host.do(c.SetScreen, people[kind].messages[0].screen, True)
    if kind == "removed":
        await host.do(c.Remove, people[kind].you.member)
    if phase == "paused":
        await host.do(c.Pause, True)
    if phase == "over":
        await host.do(c.Abandon)
        await host.do(c.Rematch)
    if kind == "link":
        people[kind] = await site.browser().join(code, watch=True)
    elif kind == "removed" or (kind, phase) == ("knocker", "over"):
        await people[kind].closed()
        people[kind] = await people[kind].browser.join(code, watch=True)
    await host.sync()
    return Cast(host, second, people[kind], [third, guest, people["waiting tv"]])


async def _seated(site, *, spectators):
    browsers = [site.browser() for _ in range(4)]
    creator = creation.Creator(browsers[HOST].person, "Ada")
    room = creation.new_room("private", creator, site.hub.resources, site.clock.now())
    state = room.context.state
    state.settings = RoomSettings(seats=5, spectators=spectators)
    state.seats.append(Seat(TOKENS[4]))
    players = player(owns="1"), player(owns="3"), OUT, player()
    begun = engine_kit.start(*players, anytime=True)
    state.position, state.rules = begun.start, begun.table.settings
    await site.hub.add(room)
    return [await browser.join(state.code) for browser in browsers]
