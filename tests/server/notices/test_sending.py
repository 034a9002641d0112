"""Each notice goes out at most once, at a decent hour, and only to its own person."""

import asyncio
import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from aiohttp import web

from passgo.rooms.effects import Notify
from passgo.server.notices import sender
from passgo.server.notices.quiet_hours import first_allowed
from passgo.server.store.notices import MOST_CHANNELS, QuietHours, forgetting
from tests.server.events.kit import Hall
from tests.server.hosting.kit import Operator
from tests.server.kit import command, eventually
from tests.server.notices.kit import (
    NIGHT,
    ORIGIN,
    PUBLIC,
    Subscription,
    choose,
    player,
    tell,
    titles,
)
from tests.server.playing import link_of, use

HOUR = 3600


@pytest.fixture
async def site(open_site, service, outdated):
    return await open_site(ntfy=service.url, **PUBLIC)


@pytest.fixture
async def any_site(open_site, service, outdated, either):
    return await open_site(ntfy=service.url, **PUBLIC, **either)


@pytest.mark.parametrize(
    ("zone", "begins", "ends", "now", "allowed"),
    [
        ("Europe/Paris", 22, 8, "2027-01-05T21:59+01:00", "2027-01-05T21:59+01:00"),
        ("Europe/Paris", 22, 8, "2027-01-05T22:00+01:00", "2027-01-06T08:00+01:00"),
        ("Europe/Paris", 9, 17, "2027-01-05T16:59+01:00", "2027-01-05T17:00+01:00"),
        ("Europe/Paris", 5, 5, "2027-01-05T05:30+01:00", "2027-01-05T05:30+01:00"),
        ("Europe/Paris", 22, 2, "2027-03-27T23:10+01:00", "2027-03-28T03:00+02:00"),
        ("Europe/Paris", 22, 3, "2027-10-30T23:10+02:00", "2027-10-31T03:00+01:00"),
        ("Asia/Katmandu", 22, 8, "2027-01-05T03:07+05:45", "2027-01-05T08:00+05:45"),
    ],
)
def test_quiet_hours_go_by_the_clocks_of_their_zone(zone, begins, ends, now, allowed):
    now, allowed = (datetime.fromisoformat(each).timestamp() for each in (now, allowed))
    assert first_allowed(QuietHours(zone, begins, ends), now) == allowed


async def test_a_notice_goes_once_to_each_device_however_often_it_comes(any_site, service):
    site, phone = any_site, any_site.browser()
    ada, code = await player(site)
    await use(phone, await link_of(ada))
    await choose(phone, language="fr")
    topics = [(await each.get("/api/notices"))["topic"] for each in (ada, phone)]
    for _ in range(2):
        await tell(site, ada, code)
        await site.restart()
    assert dict(
        zip((post.json["topic"] for post in service.posts), titles(service), strict=True)
    ) == {
        topics[0]: "Your move",
        topics[1]: "À vous de jouer",
    }
    assert len(service.posts) == 2
    assert all(re.fullmatch(r"passgo-\w{20}", topic) for topic in topics)
    assert not any(code.encode() in post.body for post in service.posts)


async def test_the_night_holds_notices_and_the_morning_sends_the_true_ones(
    any_site, service, outdated
):
    site = any_site
    ada, code = await player(site, **NIGHT)
    for number, kind in enumerate(("move", "reminder", "offer", "end")):
        await tell(site, ada, code, number, kind)
    await tell(site, ada, code, 4, "offer", over_days=False)
    outdated.add(2)
    await site.restart()
    morning = datetime(2027, 1, 15, 8, tzinfo=ZoneInfo(NIGHT["zone"])).timestamp()
    await site.wait(morning - site.clock.date() - 1)
    assert service.posts == []
    await site.wait(1)
    await site.wait(HOUR)
    assert sorted(titles(service)) == ["Game over", "Still your move"]


async def test_what_is_held_goes_when_its_person_is_in_the_day(site, service):
    ada, code = await player(site, **NIGHT)
    await tell(site, ada, code)
    topic = (await ada.get("/api/notices"))["topic"]
    state = await (await choose(ada, zone="Asia/Tokyo", quiet=None)).json()
    await site.wait(0)
    assert (state["topic"], state["quiet"]) == (topic, NIGHT["quiet"])
    assert titles(service) == ["Your move"]


@pytest.mark.parametrize(
    ("status", "headers", "again_after"),
    [
        (429, {}, 30),
        (429, {"Retry-After": "900"}, 900),
        (503, {"Retry-After": "120"}, 120),
        (503, {}, None),
        (500, {}, None),
        (404, {}, None),
        (307, {"Location": "/elsewhere"}, None),
        (None, {}, None),
    ],
)
async def test_only_a_sure_refusal_is_tried_again(site, service, status, headers, again_after):
    ada, code = await player(site)
    service.answers = [status and web.Response(status=status, headers=headers)]
    await tell(site, ada, code)
    await site.wait((again_after or HOUR) - 1)
    assert len(service.posts) == 1
    await site.wait(HOUR)
    assert len(service.posts) == (2 if again_after else 1)
    assert (await ada.get("/api/notices"))["way"] == "ntfy"


async def test_a_busy_ntfy_server_is_left_alone_for_everyone(any_site, service):
    site = any_site
    ada, bo = await player(site), await player(site)
    service.answers = [web.Response(status=429, headers={"Retry-After": "60"})]
    await tell(site, *ada)
    await tell(site, *bo)
    assert len(service.posts) == 1
    await site.wait(60)
    assert len(service.posts) == 3


async def test_a_service_that_was_down_gets_it_later_through_a_restart(site, service):
    ada, code = await player(site)
    await service.stop()
    await tell(site, ada, code)
    await site.wait(300)
    await site.restart()
    await service.start()
    await site.wait(HOUR)
    assert titles(service) == ["Your move"]


async def test_a_hung_service_holds_up_nothing_and_gets_no_second_copy(site, service, monkeypatch):
    monkeypatch.setattr(sender, "_STOP_SECONDS", 0)
    (ada, code), (bo, _) = await player(site), await player(site, Subscription())
    service.answers = [asyncio.Event()] * 8
    for number in range(10):
        await site.hub.notices.post(code, Notify(ada.person, "offer", number, True, str(number)))
    await eventually(lambda: len(service.posts) == 8)
    await site.hub.notices.post(code, Notify(bo.person, "move", 10, True))
    await eventually(lambda: len(service.posts) == 9)
    assert service.posts.pop().path.startswith("/fcm")
    await site.restart()
    assert len({post.json["message"] for post in service.posts}) == len(service.posts) == 10


@pytest.mark.parametrize("how", ["off", "revoked", "signed out", "banned", "deleted"])
async def test_a_device_that_is_out_gets_no_more(site, service, how):
    ada, phone = site.browser(), site.browser()
    code = await ada.create()
    await use(phone, await link_of(ada))
    await choose(phone, **NIGHT)
    await tell(site, ada, code)
    if how == "banned":
        await site.hub.store.access.ban(ada.person, "Ada", 0)
    else:
        browser, path = {
            "off": (phone, "/api/notices"),
            "revoked": (ada, "/api/me/link"),
            "signed out": (phone, "/api/me/identity"),
            "deleted": (ada, "/api/me"),
        }[how]
        assert (await browser.request("DELETE", path)).ok
    await site.wait(6 * HOUR)
    await tell(site, ada, code, 2)
    assert service.posts == []


async def test_a_borrowed_browser_keeps_each_persons_topic_apart(site):
    ada, (bo, _) = site.browser(), await player(site)
    own = (await bo.get("/api/notices"))["topic"]
    await use(bo, await link_of(ada))
    assert (await bo.get("/api/notices"))["topic"] is None
    assert (await (await choose(bo)).json())["topic"] != own
    await bo.request("DELETE", "/api/me/identity")
    assert (await bo.get("/api/notices"))["topic"] == own


async def test_a_tap_leads_only_its_own_person_to_the_game(site, service):
    (ada, code), phone, stranger = await player(site), site.browser(), site.browser()
    await use(phone, await link_of(ada))
    await tell(site, ada, code)
    hall = await Hall.open(site, 3)
    await hall.join(browser=ada)
    await hall.start(but=hall.players)
    for _ in range(2):
        await site.hub.notices.round_began(hall.code, 1, [ada.person, stranger.person])
        await site.wait(0)
    game, event = (post.json["click"].removeprefix(ORIGIN) for post in service.posts)

    async def tap(browser, link):
        return (await browser.request("GET", link, allow_redirects=False)).headers["Location"]

    assert [await tap(each, game) for each in (ada, phone, stranger)] == [f"/room/{code}"] * 2 + [
        "/"
    ]
    assert (await tap(ada, event), await tap(ada, "/notice/%00")) == (f"/event/{hall.code}", "/")


async def test_a_round_is_not_told_of_to_someone_who_has_come_meanwhile(site, service):
    hall = await Hall.open(site, 2)
    came, missing = [await hall.join(browser=(await player(site))[0]) for _ in range(2)]
    await hall.start(but=[missing])
    persons = [each.browser.person for each in (came, missing)]
    # There is no second round.
    for number in (1, 2):
        await site.hub.notices.round_began(hall.code, number, persons)
    await site.wait(0)
    topic = (await missing.browser.get("/api/notices"))["topic"]
    assert [post.json["topic"] for post in service.posts] == [topic]


async def test_a_tap_comes_by_the_address_that_the_device_uses(open_site, service, outdated):
    site = await open_site(ntfy=service.url)
    for headers in ({}, {"Host": "gamenight.test:8000"}):
        await choose(ada := site.browser(headers=headers))
        await tell(site, ada, await ada.create())
    assert "click" not in service.posts[0].json
    assert service.posts[1].json["click"].startswith("http://gamenight.test:8000/notice/")


async def test_a_test_goes_at_once_says_how_it_went_and_is_limited(any_site, service):
    site = any_site
    assert (await site.browser().request("POST", "/api/notices/test")).status == 409
    ada, _ = await player(site, **NIGHT)
    service.answers, answers = [web.Response(status=403)], []
    for _ in range(6):
        answers.append(await ada.request("POST", "/api/notices/test"))
        await site.wait(10)
    assert [answer.status for answer in answers] == [503, 204, 204, 204, 204, 429]
    assert "HTTP 403" in await answers[0].text()
    assert titles(service) == ["It works"] * 5


async def test_a_private_server_sends_tests_only_for_those_it_has_let_in(open_site, service):
    site = await open_site(ntfy=service.url, password="open sesame")
    host, guest = site.browser(), site.browser()
    await host.request("POST", "/api/password", json={"password": "open sesame"})
    await choose(guest)
    assert (await guest.request("POST", "/api/notices/test")).status == 401
    await guest.join(await host.create())
    assert (await guest.request("POST", "/api/notices/test")).status == 204


async def test_what_is_kept_is_bounded(any_site):
    site, store = any_site, any_site.hub.store
    (ada, code), visitor = await player(site), site.browser()
    await choose(visitor)
    link = await link_of(ada)
    for _ in range(MOST_CHANNELS):
        await use(phone := site.browser(), link)
        assert (await (await choose(phone)).json())["way"] == "ntfy"
    await tell(site, ada, code)

    async def counts():
        tables = ("channels", "quiet_hours", "notices")
        return [(await store._read(f"SELECT count(*) FROM {table}"))[0][0] for table in tables]

    await store.notices.purge(expired_before=site.clock.date(), unseen_hours=1)
    assert await counts() == [MOST_CHANNELS + 1, 2, MOST_CHANNELS]
    await store.notices.purge(expired_before=site.clock.date() + 1e6, unseen_hours=0)
    assert await counts() == [MOST_CHANNELS, 1, 0]
    await store._write_together(forgetting(ada.person))
    assert await counts() == [0, 0, 0]


async def test_the_host_names_the_ntfy_server_unless_a_flag_has(open_site, service, outdated):
    site = await open_site()
    host = Operator(site)
    for wrong in ("ntfy.example.org", "ftp://example.org", "https://ada:secret@example.org", ""):
        assert (await host.refused("PUT", "/ntfy", server=wrong))[0] == 400
    assert (await host.ask("PUT", "/ntfy", server=f"{service.url}/"))["ntfy"] == service.url
    ada, code = await player(site)
    await site.restart()
    await tell(site, ada, code)
    await host.ask("PUT", "/ntfy", server=None)
    await tell(site, ada, code, 2)
    site.configure(ntfy=f"{service.url}/other")
    await site.restart()
    await tell(site, ada, code, 3)
    assert len(service.posts) == 1
    assert (await ada.get("/api/notices"))["way"] is None
    assert "--ntfy" in (await host.refused("PUT", "/ntfy", server=None))[1]


@pytest.mark.parametrize(
    ("flag", "value"), [("--ntfy", "ntfy.sh"), ("--push-contact", "<a@b.org>")]
)
async def test_a_bad_flag_is_named(flag, value):
    result = await command("serve", "--check", flag, value)
    assert result.exit_code != 0
    assert f"{flag} must be" in result.output
