"""A room's board, from the lobby to the replay."""

import io
import json

import pytest

from passgo.rooms.protocol import commands as c
from passgo.text.boards import Town
from passgo.text.english import English
from tests.records.kit import changed

TOWN = {"name": "Our town", "currency": "EUR", "spaces": {"39": "{0} pays $5 =A1"}}


async def post(browser, path, **keys):
    response = await browser.request("POST", path, **keys)
    return response.status, await response.json()


async def upload(browser, **keys):
    data = io.BytesIO(json.dumps(changed() | keys).encode())
    return (await post(browser, "/api/replays", data=data))[1]


@pytest.mark.parametrize(
    ("board", "seen"), [("uk", "uk"), (TOWN, Town("Our town", "EUR", {39: "{0} pays $5 =A1"}))]
)
async def test_a_board_outlasts_a_restart_and_reaches_the_record_and_a_rematch(site, board, seen):
    ada, bo = site.browser(), site.browser()
    host = await ada.join(await ada.create())
    guest = await bo.join(host.code)
    assert await guest.refused(c.Configure, room={"board": board}) == "Only the host can do that."
    await host.do(c.Configure, room={"board": board})
    await host.do(c.Start, False)
    assert "during a game" in await host.refused(c.Configure, room={"board": "de"})

    await site.restart(host, guest)
    host = await ada.join(host.code)
    assert host.room.board == seen
    await host.do(c.Abandon)
    room = f"/api/rooms/{host.code}"
    assert (await ada.get(f"{room}/record"))["board"] == board
    assert (await ada.get(f"{room}/replay"))["board"] == board
    await host.do(c.Rematch)
    assert (await ada.join(host.room.rematch)).room.board == seen
    _, played_on = await post(bo, f"{room}/play", json={"turn": 1, "seat": 0})
    assert (await bo.join(played_on["code"])).room.board == seen


async def test_the_default_board_is_left_out_of_the_record(site):
    ada = site.browser()
    tab = await ada.join(await ada.create("bots"))
    assert tab.room.board == "us"
    assert "board" not in await ada.get(f"/api/rooms/{tab.code}/record")


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        ("mars", "one of us, uk, de, fr, es"),
        (7, "one of us"),
        ({"currency": "euros"}, "three letters"),
        ({"spaces": {"4": "No deed"}}, "number of each deed"),
        ({"spaces": {"39": "x" * 41}}, "spaces.39: can have at most 40"),
        ({"spaces": {"39": "\x1b[2J"}}, "spaces.39: must be plain text"),
    ],
)
async def test_a_bad_board_is_refused_in_a_room_and_ignored_in_a_record(site, board, cause):
    ada = site.browser()
    host = await ada.join(await ada.create())
    assert cause in await host.refused(c.Configure, room={"board": board})
    status, answer = await post(ada, "/api/rooms", json={"kind": "private", "board": board})
    assert (status, cause in answer["error"]) == (400, True)

    made = await upload(ada, board=board)
    assert cause in made["warnings"][0]
    assert (await ada.get(f"/api/rooms/{made['code']}/replay"))["board"] == "us"


async def test_protocol_1_keeps_its_english_beside_the_phrase(site):
    ada = site.browser()
    made = await upload(ada, board="uk")
    tab = await ada.join(made["code"])
    replay = await ada.get(f"/api/rooms/{tab.code}/replay")
    beats = [beat for step in replay["steps"] for beat in step["beats"]]
    bought = next(beat for beat in beats if beat["event"].get("why") == "purchase")
    paid = bought["event"]
    name, amount = English().space(paid["space"]), paid["amount"]
    assert bought["text"] == f"{{{paid['payer']}}} bought {name} for ${amount}."
    assert bought["phrase"]["key"] == "event.paid.purchase"
    assert bought["phrase"]["args"]["space"] == paid["space"]
