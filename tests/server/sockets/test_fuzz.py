"""Seeded junk: each piece gets a clear answer, none is a crash, and the next room plays on."""

import json
import logging
import random
from typing import get_args

import msgspec
import pytest

from passgo.engine import actions as a
from passgo.rooms.protocol import commands as c
from tests.engine.kit import player

ODD = (
    None, True, False, 0, 1, 2, 7, 39, -1, 2**31, 2**63, 10**40, 1.5, 1e308,
    "", "0", "\x00", "\ud800", "🎩" * 30, "{0}%s",
    [], [[]], [0, 0], [None], {}, {"": {}}, {"cash": 10**30}, {"deeds": [5, 5]},
)  # fmt: skip
#: A good value for each key that has an obvious one.
LIKELY = {
    "seat": 0, "to": 1, "member": 2, "space": 5, "amount": 10, "on": False, "text": "hi",
    "name": "Ada", "token": "cat", "before": 9, "protocol": 1, "bot": {"level": "easy"},
    "give": {"cash": 5}, "take": {"deeds": [39]},
    "rules": {"starting_cash": 500}, "room": {"turn_timer": 30},
}  # fmt: skip
RECORD = {
    "format": 1,
    "players": [{"name": "Ada", "token": "cat"}, {"name": "Bo", "bot": {"level": "easy"}}],
    "settings": {"preset": "rulebook", "starting_cash": 900},
    "seed": "s",
    "position": {
        "turn": 0,
        "pot": 0,
        "players": [{"cash": 500, "at": 0, "jail": None}],
        "deeds": {"39": {"owner": 1, "level": 0}},
    },
    "dice": [[1, 2]],
    "chance": ["jail_card"],
    "actions": [
        {"seat": 0, "do": "roll"},
        {"seat": 0, "do": "decline"},
        {"seat": 1, "do": "bid", "amount": 5},
    ],
}


@pytest.fixture
async def site(site, caplog):
    """A room plays beside the junk, and nothing may be logged as an error."""
    ada, _ = await site.table(player(), player(), room={"turn_timer": 0})
    yield site
    await ada.act(a.Roll)
    assert [r.getMessage() for r in caplog.get_records("call") if r.levelno >= logging.ERROR] == []


def plausible(luck, kinds, tag):
    kind = luck.choice(get_args(kinds))
    keys = {key: LIKELY[key] for key in kind.__struct_fields__ if key in LIKELY}
    return kind, {tag: kind.__struct_config__.tag, **keys}


def bent(luck, value):
    """With one part, at any depth, swapped for an odd one or dropped."""
    if not value or not isinstance(value, (dict, list)) or luck.random() < 0.08:
        return luck.choice(ODD)
    copy = value.copy()
    key = luck.choice(list(value) if isinstance(value, dict) else range(len(value)))
    copy[key] = bent(luck, value[key])
    if luck.random() < 0.1:
        del copy[key]
    return copy


def junk(luck, value):
    data, roll = bytearray(json.dumps(value).encode()), luck.random()
    if roll < 0.65:
        return json.dumps(bent(luck, value)).encode()
    if roll < 0.72:
        data[luck.randrange(len(data))] = luck.randrange(256)
    elif roll < 0.76:
        del data[luck.randrange(len(data)) :]
    elif roll < 0.78:
        return data[:-1] + b', "rules": {"x": ' + b"[" * 5000 + b"]" * 5000 + b"}}"
    return bytes(data)


@pytest.mark.parametrize("phase", ["lobby", "live"])
async def test_socket_messages(site, phase):
    luck, answers = random.Random(phase), set()
    for _ in range(10):
        if phase == "live":
            tab, _ = await site.table(player(owns="5 1 3"), player(owns="39"), preset="rulebook")
        else:
            host = site.browser()
            tab = await host.join(await host.create())
        for number in range(150):
            kind, message = plausible(luck, c.ClientMessage, "type")
            if luck.random() < 0.4:
                kind, message = c.Act, {"type": "act"}
            if kind in (c.Leave, c.Ping):
                continue
            known = {
                "id": f"f{number}",
                "step": tab.game.step if tab.game else 0,
                "action": plausible(luck, a.Action, "do")[1],
            }
            message |= {key: known[key] for key in kind.__struct_fields__ if key in known}
            heard = len(tab.messages)
            await tab.socket.send_bytes(junk(luck, message))
            await tab.sync()
            answers |= {type(answer).__name__ for answer in tab.messages[heard:]}
        await site.wait(20)
    assert answers >= {"Done", "CommandRefused", "Update"}


async def test_hellos(site):
    luck, code, firsts = random.Random(1), await site.browser().create(), set()
    guest = site.browser()
    for _ in range(150):
        tab = await guest.connect(code)
        hello = msgspec.to_builtins(c.Hello(c.PROTOCOL))
        await tab.socket.send_str(junk(luck, hello).decode(errors="replace"))
        firsts.add(type(await tab.next()).__name__)
        await tab.socket.close()
    assert firsts == {"Update", "TurnedAway"}


@pytest.mark.parametrize(
    ("method", "path", "body"),
    [
        ("PUT", "/api/me", {"name": "Ada"}),
        ("POST", "/api/rooms", {"kind": "private", "contribute": False}),
        ("POST", "/api/rooms/{}/play", {"turn": 1, "seat": 0}),
        ("POST", "/api/records", RECORD),
        ("POST", "/api/replays", RECORD),
    ],
    ids=["me", "rooms", "play", "records", "replays"],
)
async def test_http_bodies_and_records(site, method, path, body):
    luck, statuses = random.Random(path), set()
    ada, _ = await site.table(player(), player())
    await ada.do(c.Abandon)
    for _ in range(250):
        response = await ada.browser.request(method, path.format(ada.code), data=junk(luck, body))
        answer = await response.json()
        statuses.add(response.status)
        if not response.ok:
            assert 10 < len(answer["error"]) <= 1000
        elif code := answer.get("code"):
            tab = await ada.browser.join(code)
            assert tab.room.code == code
            assert (await ada.browser.request("GET", f"/api/rooms/{code}/record")).status in (
                200,
                409,
            )
            await tab.socket.close()
    assert statuses - {200, 201} == {400}
    assert len(statuses) == 2


async def test_broken_frames_end_only_their_own_socket(site):
    luck, ada = random.Random(1), site.browser()
    code = await ada.create()
    steady = await ada.join(code)
    for _ in range(40):
        tab = await ada.join(code)
        # The first byte sets a reserved bit, whatever follows.
        tab.socket._conn.transport.write(bytes([luck.randrange(256) | 0x20]) + luck.randbytes(40))
        assert await tab.closed() == 1002
    await steady.do(c.Say, "Still here.")
