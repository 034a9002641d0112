"""An event on a site, with its organiser and scripted players on real sockets."""

import asyncio

from passgo.engine import actions as a
from passgo.rooms.protocol import commands as c
from passgo.server.store import StoreError

_MOVES = (a.Roll, a.Buy, a.EndTurn, a.Decline, a.Pass, a.Reject)


async def ask(browser, method, path, status=200, /, **body):
    response = await browser.request(method, path, **({"json": body} if body else {}))
    assert response.status == status, await response.text()
    return await response.json() if status != 204 else None


async def killed(*_):
    raise StoreError("killed")


class Scripted:
    """A phone that follows the event, sits down where it is told, and buys what it can."""

    def __init__(self, hall, name, browser):
        self.hall, self.name, self.browser = hall, name, browser
        self.id = self.tab = None

    async def ask(self, method, path, status=200, /, **body):
        return await ask(self.browser, method, f"{self.hall.path}{path}", status, **body)

    async def you(self):
        return (await self.ask("GET", "/me"))["you"]

    async def sit_down(self):
        await self.stand_up()
        if room := (await self.you())["room"]:
            self.tab = await self.browser.join(room)

    async def stand_up(self):
        if tab := self.tab:
            self.tab = None
            await tab.socket.close()

    async def move(self):
        if not self.tab or (tab := await self.tab.sync()).room.phase != "live":
            return
        if tab.room.paused or tab.you.seat not in tab.waiting[1:]:
            return
        offered = {option.do for option in tab.you.options if not option.refusal}
        if tab.you.plan:
            sent = await tab.post(c.Settle, tab.game.step)
        elif kind := next((kind for kind in _MOVES if a.verb(kind) in offered), None):
            sent = await tab.post(c.Act, tab.game.step, kind(tab.you.seat))
        else:
            sent = await tab.post(c.GiveUp)
        await tab.answer(sent)


class Hall:
    """`await Hall.open(site, rounds=2)` makes the event."""

    def __init__(self, site, organiser, code):
        self.site, self.organiser, self.code = site, organiser, code
        self.path, self.players = f"/api/events/{code}", []

    @classmethod
    async def open(cls, site, people=0, organiser=None, **settings):
        organiser = organiser or site.browser()
        body = {"name": "Spring Cup", "rounds": 1, "minutes": 20, "final": 0} | settings
        hall = cls(
            site, organiser, (await ask(organiser, "POST", "/api/events", 201, **body))["code"]
        )
        for _ in range(people):
            await hall.join()
        return hall

    async def ask(self, method, path="", status=200, /, **body):
        """As the organiser."""
        return await ask(self.organiser, method, f"{self.path}{path}", status, **body)

    async def view(self):
        return await self.ask("GET")

    async def join(self, name=None, browser=None):
        name = name or f"Player {len(self.players) + 1}"
        player = Scripted(self, name, browser or self.site.browser())
        self.players.append(player)
        player.id = (await player.ask("POST", "/join", name=name))["you"]["player"]
        return player

    async def start(self, but=()):
        """Start a round. All but these sit down."""
        view = await self.ask("POST", "/round")
        await self.sit_down(but)
        return view["rounds"][-1]

    async def sit_down(self, but=()):
        await asyncio.gather(*(each.sit_down() for each in self.players if each not in but))

    async def wait(self, seconds=0):
        """Every node also hears of what has changed, as it does by itself twice a second."""
        for pause in (0, seconds):
            await self.site.wait(pause)
            for node in self.site.nodes:
                await node.hub.event_rounds.catch_up()
        await self.site.wait(0)

    async def play(self, seconds, pace=50):
        """Each scripted player who is waited on moves once in every `pace` seconds."""
        for _ in range(seconds // pace):
            await self.site.wait(pace)
            await self._all_move()

    async def _all_move(self):
        for player in self.players:
            await player.move()

    async def finish_round(self, also=None):
        """Call at the bell. `also` is awaited at each step, to move for any other players."""
        for _ in range(200):
            await self.wait(3)
            if (view := await self.view())["phase"] != "playing":
                await asyncio.gather(*(player.stand_up() for player in self.players))
                return view
            await self._all_move()
            if also:
                await also()
        raise AssertionError("the round does not end")

    async def ring(self):
        await self.ask("POST", "/clock", ring=True)
        return await self.finish_round()

    async def restart(self):
        """As in a kill, no node saves anything more. All must then sit down again."""
        for node in self.site.nodes:
            store = node.hub.store
            store.save = store._write = store._write_together = killed
        await asyncio.gather(*(player.stand_up() for player in self.players))
        await self.site.restart()
        await self.wait()

    def at(self, table):
        """The scripted players of a table in a view, by seat."""
        by_id = {player.id: player for player in self.players}
        return [by_id[seat["player"]] for seat in table["seats"] if seat["player"] in by_id]
