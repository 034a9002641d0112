"""A whole data folder, as a release leaves it, with something of every kind that a site stores."""

import contextlib
import io
import json
import shutil
import zipfile
from unittest import mock

import msgspec
from cryptography.hazmat.primitives.asymmetric import ec

from passgo.engine import actions as a
from passgo.rooms.effects import Notify
from passgo.rooms.protocol import commands as c
from passgo.rooms.protocol.days import AnswerOffer, DayOrders, SetDayOrders, TakeHoliday
from passgo.server.notices import courier
from passgo.service.setup import FORMAT, Setup, replacing
from tests.engine.kit import player
from tests.server import test_puzzles
from tests.server.events.kit import Hall, ask
from tests.server.hosting.kit import Operator
from tests.server.kit import Site
from tests.server.notices.kit import NIGHT, PUBLIC, Service, Subscription, choose
from tests.server.playing import link_of
from tests.server.released.make import PASSWORD, TOWN, write
from tests.server.test_days import leave

SECRETS = {name: name[0] * 43 for name in ("ada", "bo", "cy", "di", "pest")}
HOST_KEY = "this-key-is-only-for-the-tests-0123456789"
NTFY = "https://ntfy.example.org"
SERVICE = Setup(FORMAT, "/opt/passgo/passgo", {"PASSGO_DATA": "/games", "PASSGO_LAN": "1"}, None)
_ORDERS = DayOrders(
    keep_cash=50,
    pay="ask",
    pay_for_sets={"orange": 150},
    pay_for_deeds={39: 600},
    jail="stay",
    mortgage_spares=False,
    build=3,
    build_on_sets={"red": 4},
    build_first="red",
)


@contextlib.asynccontextmanager
async def site_in(folder, time=None, **config):
    """Not yet started. Every notice that it sends goes to the stand-in that comes with it."""
    await (service := Service()).start()
    site = Site(folder, model=True, backups=folder / "backups", **PUBLIC, **config)
    site.clock.time = time or site.clock.time
    try:
        with mock.patch.object(courier, "post", service.in_place_of(courier.post)):
            try:
                yield site, service
            finally:
                await site.close()
    finally:
        await service.stop()


def people_at(site):
    return {name: site.browser(secret=secret) for name, secret in SECRETS.items()}


def adas_subscription():
    key = ec.derive_private_key(2**200, ec.SECP256R1())
    return Subscription("https://fcm.googleapis.com/fcm/send/ada", key, b"sixteen letters.")


async def all_of(browser, over_days):
    """What is stored for someone. The hello is no look, so it changes nothing."""
    download = await (await browser.request("GET", "/api/me/data")).read()
    tab = await browser.join(over_days, idle=True)
    days = tab.you.days
    found = {
        "download": json.loads(zipfile.ZipFile(io.BytesIO(download)).read("me.json")),
        "notices": await browser.get("/api/notices"),
        "board": tab.room.board,
        "settings": tab.room.settings,
        "view": tab.game.view,
        "table": tab.game.days,
        "own": days and [days.orders, days.offers, days.news, days.holiday_days],
    }
    # Those who were last met in the same game come in any order.
    found["download"]["rivals"].sort(key=lambda rival: rival["name"])
    await leave(browser.site, tab)
    return json.loads(msgspec.json.encode(found))


async def _puzzles(site, ada):
    """Gives the id of a mistake in a game, and the secret of whoever made it."""
    for run, right in (("daily", True), ("bid", False)):
        await test_puzzles.answer(ada, await test_puzzles.posed(ada, run), right=right)
    maker, _ = await test_puzzles.blunder(site, site.browser())
    return {"id": (await test_puzzles.posed(maker, "mistakes"))["id"], "secret": maker.secret}


async def _tournament(site, people):
    """Its first round is over and has a correction, and its second is paused."""
    hall = await Hall.open(site, organiser=people["di"], rounds=2, board=TOWN)
    for name in ("ada", "bo", "cy", "di"):
        await hall.join(name.title(), people[name])
    await hall.start()
    await hall.play(500)
    await hall.ring()
    seats = [{"assets": 500 * (seat + 1), "out": False, "came": True} for seat in range(4)]
    await hall.ask("PUT", "/rounds/1/tables/1/result", seats=seats)
    await hall.start()
    await hall.play(200)
    await hall.ask("POST", "/clock", paused=True, added_minutes=5)
    await hall.wait()
    await leave(site, *(each.tab for each in hall.players))
    return {"code": hall.code, "key": (await hall.ask("POST", "/link"))["key"]}


async def _bot_with_terms(site):
    (tab,) = await site.table(player(owns="1"), player(owns="5 39"), bots=(1,))
    terms = (await tab.do(c.AskTerms, a.Offer(0, 1, take=a.Goods(deeds=(5,))))).terms
    await leave(site, tab)
    return {"code": tab.code, "secret": tab.browser.secret, "offer": a.spelled(terms.offer)}


async def _offer(tab, to):
    """$90 for the first of that seat's deeds."""
    deeds = (await tab.sync()).game.view.deeds
    deed = next(space for space, held in deeds.items() if held.owner == to and not held.mortgaged)
    await tab.do(c.QueueOffer, a.Offer(tab.you.seat, to, a.Goods(90), a.Goods(deeds=(deed,))), ())


async def _over_days(site, people):
    """Cy has made Ada and Bo an offer each. Bo's notice of it is still in the outbox."""
    code = await people["ada"].create()
    ada, bo, cy = tabs = [await people[name].join(code) for name in ("ada", "bo", "cy")]
    room = {"pace": "days", "look_turns": 2, "answer_days": 3, "board": TOWN}
    await ada.do(c.Configure, rules={"preset": "quick"}, room=room)
    await ada.do(c.Start)
    await ada.do(SetDayOrders, _ORDERS)
    await _offer(bo, cy.you.seat)
    await cy.do(AnswerOffer, (await cy.sync()).you.days.offers[-1].id, accept=False)
    await leave(site, *tabs)
    await site.wait(900)

    cy = await people["cy"].join(code)
    await _offer(cy, ada.you.seat)
    await site.wait(0)
    site.hub.outbox.deliver = mock.AsyncMock()
    await _offer(cy, bo.you.seat)
    await site.wait(0)
    await cy.do(TakeHoliday, 2)
    await leave(site, cy)
    return code


async def make(target, scratch):
    scratch.mkdir()
    (scratch / "host.key").write_text(HOST_KEY)
    async with site_in(scratch) as (site, service):
        await site.start()
        people, host = people_at(site), Operator(site)
        ada, bo = people["ada"], people["bo"]
        await host.ask("PUT", "/ntfy", server=NTFY)
        await ask(ada, "PUT", "/api/me/kept", 204, board=TOWN, town=TOWN)
        kept = {"mistake": await _puzzles(site, ada), "event": await _tournament(site, people)}
        kept["bot"] = await _bot_with_terms(site)
        # It is night for both, so their notices are held.
        assert (await choose(ada, adas_subscription(), language="de", **NIGHT)).ok
        assert (await choose(bo, **NIGHT)).ok
        kept["over_days"] = code = await _over_days(site, people)
        kept["link"] = await link_of(ada)
        await host.ask("POST", "/backup")

        # No backup has the ban, so after a restore only the shut-out file knows of it.
        pests = await people["pest"].join(await people["pest"].create())
        await host.ask("POST", f"/rooms/{pests.code}/people/{pests.you.member}/ban")
        await host.ask("PUT", "/password", password=PASSWORD)
        await ask(ada, "POST", "/api/password", 204, password=PASSWORD)
        kept["people"] = {name: await all_of(people[name], code) for name in ("ada", "bo", "cy")}
        kept["time"] = site.clock.time
        waiting = [each for row in await site.hub.store.outbox.rows() for each in row.effects]
        assert any(isinstance(each, Notify) for each in waiting), waiting
        assert not service.posts, service.posts
    shutil.copytree(scratch, target / "data", ignore=shutil.ignore_patterns("*.lock", "*-shm"))
    write(target / "kept.json", kept)
    with replacing(target / "setup.json", SERVICE):
        pass
