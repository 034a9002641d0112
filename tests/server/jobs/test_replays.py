"""The routes for games that are over, and the upload."""

import asyncio
import gzip
import io
import json

import pytest

from passgo.engine.formats.invalid import Invalid
from passgo.engine.formats.record import LARGEST_RECORD, read_record
from passgo.rooms.protocol import commands as c
from passgo.server.jobs import tasks
from passgo.server.jobs.replay_cache import ReplayCache
from passgo.server.jobs.worker import Lane
from tests.engine.kit import player
from tests.records.kit import FINISHED, NEAR_MISSES, SAVED, changed


async def upload(browser, data):
    response = await browser.request("POST", "/api/replays", data=io.BytesIO(data))
    return response.status, await response.json()


async def test_an_upload_is_shared_by_its_code_reviewed_once_and_played_from(
    open_site, monkeypatch
):
    site = await open_site(model=True)
    _, made = await upload(site.browser(), FINISHED.read_bytes())
    friend, room = site.browser(), f"/api/rooms/{made['code'].lower()}"
    assert (await friend.request("GET", f"/replay/{made['code']}")).status == 200
    assert await friend.get(f"{room}/record") == changed()
    shown = await friend.get(f"{room}/replay")
    assert (shown["players"][1]["name"], len(shown["steps"])) == ("明", len(changed()["actions"]))

    jobs, run = [], Lane.run
    monkeypatch.setattr(Lane, "run", lambda *job: jobs.append(job[1]) or run(*job))
    first, second = await asyncio.gather(*(friend.get(f"{room}/review") for _ in range(2)))
    plain = await friend.request("GET", f"{room}/review", headers={"Accept-Encoding": "identity"})
    assert first == second == await plain.json()
    assert (jobs, bool(first["turning_points"])) == ([tasks.packed_review], True)

    missed = await friend.request("POST", f"{room}/play", json={"turn": 9999, "seat": 0})
    assert missed.status == 400
    assert (await missed.json())["error"] == "turn: the game has no turn 9999"
    opened = await friend.request("POST", f"{room}/play", json={"turn": 30, "seat": 1})
    tab = await friend.join((await opened.json())["code"])
    await tab.do(c.Contribute, "mine")
    assert (tab.room.phase, tab.you.seat, tab.you.may_hint) == ("live", 1, True)


async def test_playing_from_a_turn_sent_twice_makes_one_game(site):
    ada, bo = site.browser(), site.browser()
    _, made = await upload(ada, FINISHED.read_bytes())

    async def play(browser, **keys):
        body = {"turn": 30, "seat": 1, "request": "one"} | keys
        response = await browser.request("POST", f"/api/rooms/{made['code']}/play", json=body)
        return (await response.json()).get("code", response.status)

    first, second = await asyncio.gather(play(ada), play(ada))
    assert first == second == await play(ada)
    others = [await play(bo), await play(ada, seat=0), await play(ada, request="two")]
    unmarked = [await play(ada, request="") for _ in range(2)]
    assert len({first, *others, *unmarked}) == 6
    assert all(isinstance(code, str) for code in (first, *others, *unmarked))
    assert [await play(ada, turn=9999), await play(ada, request="x" * 65)] == [400, 400]


async def test_a_live_game_has_no_replay_or_review_until_it_is_over(site):
    ada, _ = await site.table(player(), player())
    room = f"/api/rooms/{ada.code}"
    for method, route in (("GET", "replay"), ("GET", "review"), ("POST", "play")):
        body = {"turn": 1, "seat": 0} if method == "POST" else None
        assert (await ada.browser.request(method, f"{room}/{route}", json=body)).status == 409
    await ada.do(c.GiveUp)
    await site.wait(1)
    last = (await ada.browser.get(f"{room}/review"))["points"][-1]
    assert last == {"step": 1, "turn": 1, "assets": [0, 1500], "chances": None}


async def test_uploads_as_people_save_them_and_as_they_get_them_wrong(site):
    browser = site.browser()
    for how, data in SAVED.items():
        status, made = await upload(browser, data)
        assert (status, made["warnings"]) == (201, []), how
        assert await browser.get(f"/api/rooms/{made['code']}/record") == changed(), how

    illegal = changed(lambda record: record["actions"].insert(7, {"seat": 0, "do": "withdraw"}))
    unstorable = changed() | {"position": {"waiting": "\ud800"}, "actions": []}
    more = [(json.dumps(illegal), ["actions[7]"]), (json.dumps(unstorable), ["position: holds"])]
    for text, words in [*NEAR_MISSES.values(), *more]:
        status, problem = await upload(browser, text.encode())
        assert (status, [word for word in words if word not in problem["error"]]) == (400, [])

    _, made = await upload(browser, FINISHED.read_bytes().replace(b'"actions"', b'"action"'))
    assert made["warnings"] == ['the key "action" is ignored (did you mean "actions"?)']


@pytest.mark.parametrize("why", ["16 MiB", "50,000 actions"])
async def test_an_oversized_upload_names_its_limit(site, why):
    long = json.dumps(changed() | {"actions": [0] * 50_001}).encode()
    status, problem = await upload(
        site.browser(), long.ljust(LARGEST_RECORD + 1) if "MiB" in why else long
    )
    assert (status, why in problem["error"]) == (413, True)


async def test_a_compressed_upload_is_refused_as_such(site):
    packed, headers = gzip.compress(FINISHED.read_bytes()), {"Content-Encoding": "gzip"}
    response = await site.browser().request("POST", "/api/replays", data=packed, headers=headers)
    assert (response.status, "compressed" in await response.text()) == (415, True)


async def test_the_cache_forgets_failures_and_the_least_lately_used():
    cache, made = ReplayCache(most_bytes=20), []

    async def ask(key):
        async def make():
            made.append(key)
            return bytes(100 // key)

        return await cache.once(key, make)

    for key in (10, 11, 10, 12, 10, 11):
        await ask(key)
    for _ in range(2):
        with pytest.raises(ZeroDivisionError):
            await ask(0)
    assert made == [10, 11, 12, 11, 0, 0]


async def test_a_record_that_i_open_twice_is_one_row_that_says_what_it_is(any_site):
    ada, bo = any_site.browser(), any_site.browser()
    unfinished = json.loads(FINISHED.read_bytes())
    data = json.dumps(unfinished | {"actions": unfinished["actions"][:50]}).encode()
    first, again, others = [(await upload(each, data))[1]["code"] for each in (ada, ada, bo)]
    assert first == again != others
    assert [room["uploaded"] for room in (await ada.get("/api/rooms"))["mine"]] == [True]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\xff\xd8\xff\xe0\x00\x10JFIF", "not Unicode text"),
        (b"\x89PNG\r\n\x1a\n", "not Unicode text"),
        (b"%PDF-1.7\n%\xe2\xe3", "not Unicode text"),
        (b"PK\x03\x04\x14", "not valid JSON"),
        (b"\n<!DOCTYPE html>", "line 2, column 1: not valid JSON"),
    ],
)
async def test_another_kind_of_file_is_refused(site, data, cause):
    status, answer = await upload(site.browser(), data)
    assert (status, cause in answer["error"]) == (400, True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_download_that_was_cut_anywhere_is_told_where(encoding):
    text = '{"format": 1, "players": [{"name": "Zoë \\u00e9\\"", "a": [true, null, false, -1.5]}]}'
    data = text.encode(encoding)
    for length in range(4, len(data)):
        with pytest.raises(Invalid, match=r"^(line|byte) \d"):
            read_record(data[:length])


async def test_a_changed_die_is_named_and_not_the_move_that_it_spoils(site):
    record = json.loads(FINISHED.read_bytes())
    record["dice"][20][0] = record["dice"][20][0] % 6 + 1
    _, answer = await upload(site.browser(), json.dumps(record).encode())
    assert "It has been changed: throw 21 is" in answer["error"]


async def test_an_upload_that_is_sent_again_after_a_proxy_gave_up_is_one_job(site):
    ada, record = site.browser(), FINISHED.read_bytes()
    urls = ["/api/records?request=one"] * 2 + ["/api/records?request=two"]
    answers = await asyncio.gather(*(ada.request("POST", url, data=record) for url in urls))
    first, again, other = [(await answer.json())["code"] for answer in answers]
    assert first == again != other
