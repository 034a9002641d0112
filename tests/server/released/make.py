"""Keep a database of this release, for later ones to open: python -m tests.server.released.make"""

import asyncio
import json
import tempfile
from importlib.metadata import version
from pathlib import Path

import msgspec

from passgo.rooms.protocol import commands as c
from passgo.rooms.protocol.messages import Recalled
from passgo.server.store.transfer import back_up_sqlite
from tests.server.kit import Site

FOLDER = Path(__file__).parent
SECRETS = {"ada": "a" * 43, "bo": "b" * 43}


async def seen(browser, code):
    """What a person finds in a room, as far as it was stored."""
    tab = await browser.join(code)
    await tab.send(c.Recall(2**30))
    past = await tab.hear(Recalled)
    found = {
        "phase": tab.room.phase,
        "rules": tab.room.rules,
        "names": [seat.name for seat in tab.room.seats],
        "view": tab.game and tab.game.view,
        "log": [beat.text for beat in past.beats[-5:]],
        "chat": past.chat,
    }
    return tab, json.loads(msgspec.json.encode(found))


async def _room(site, ada, bo, until=None):
    host = await ada.join(await ada.create())
    guest = await bo.join(host.code)
    await host.do(c.Configure, rules={"starting_cash": 600, "go_salary": 0}, room={"seats": 3})
    await guest.do(c.Say, "Good luck! 🎩")
    if until:
        await host.do(c.Start)
        for seat, tab in enumerate((host, guest)):
            await tab.do(c.StandIn, seat, True)
        while not until(await host.sync()):
            await guest.sync()
            await site.wait(0.5)
    return host.code


def _mid_auction(tab):
    return tab.game.step > 30 and tab.waiting[0] == "bid" and tab.game.view.waiting.high > 0


async def main():
    name = version("passgo")
    with tempfile.TemporaryDirectory() as data:
        site = Site(Path(data))
        await site.start()
        ada, bo = (site.browser(secret=secret) for secret in SECRETS.values())
        await ada.request("PUT", "/api/me", json={"name": "עדה"})
        codes = [
            await _room(site, ada, bo, until)
            for until in (lambda tab: tab.room.phase == "over", _mid_auction, None)
        ]
        rooms = {code: (await seen(ada, code))[1] for code in codes}
        await site.close()
        back_up_sqlite(Path(data), FOLDER / f"{name}.sqlite3")
    (FOLDER / f"{name}.json").write_text(json.dumps(rooms) + "\n", encoding="utf-8")


if __name__ == "__main__":
    asyncio.run(main())
