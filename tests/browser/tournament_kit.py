"""Scripted players and a clock that the test moves, on a site that real browsers can visit too."""

import asyncio
import contextlib
import threading

from yarl import URL

from tests.browser.unseen_play import secret_of
from tests.server.events.kit import Hall
from tests.server.kit import Site

#: A class, with names of every length.
NAMES = (
    "Ada", "Bo", "Chiara", "Dmitri", "Eleonora", "Farid", "Grace", "Hugo", "Inès", "Jun", "Kofi",
    "Lena", "Maximilian Wolkenstein", "Noor", "Oskar", "Priya", "Quentin", "Rosa", "Sam", "Tariq",
    "Uma", "Viktor",
)  # fmt: skip
#: The longest that tables play on after the bell.
_LAST_TURNS = 300


class Venue:
    """The site runs in a thread, since Playwright's calls block this one."""

    def __init__(self, loop):
        self._loop = loop
        self.site = self.url = None

    def run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    async def open(self, data, **config):
        self.site = Site(data, **config)
        await self.site.start()
        self.url = self.site.nodes[0].url

    def event(self, people, **settings):
        return self.filled(self.run(Hall.open(self.site, **settings)), people)

    def event_of(self, page):
        """The event that a browser has made, with that browser's person as its organiser."""
        return Hall(
            self.site, self.site.browser(secret=secret_of(page)), page.url.rsplit("/", 1)[1]
        )

    def filled(self, hall, people):
        for at in range(people):
            laps, name = at // len(NAMES), NAMES[at % len(NAMES)]
            self.run(hall.join(f"{name[:20]} {laps}" if laps else name))
        return hall

    def address(self, hall, part=""):
        return f"{self.url}/event/{hall.code}{part}"

    def time_is_up(self, hall):
        """Ring the bell, and let the tables' last turns run out."""
        self.run(hall.ask("POST", "/clock", ring=True))
        self.run(hall.wait(_LAST_TURNS + 1))
        return self.run(hall.finish_round())

    def restart(self, hall):
        for player in hall.players:
            self.run(player.stand_up())
        self.run(self.site.stop())
        self.run(self.site.start(URL(self.url).port))
        self.run(hall.wait())


@contextlib.contextmanager
def open_venue(data, **config):
    loop = asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever)
    thread.start()
    venue = Venue(loop)
    try:
        venue.run(venue.open(data, **config))
        yield venue
        venue.run(venue.site.close())
    finally:
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()
