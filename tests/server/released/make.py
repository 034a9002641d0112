"""Keep a file of each format that this release stores, for later ones to open.

python -m tests.server.released.make
"""

import asyncio
import json
import shutil
import tempfile
from importlib.metadata import version
from pathlib import Path

import msgspec

from passgo.bots.learned.model import SHIPPED
from passgo.engine.formats.record import read_record
from passgo.rooms.protocol import commands as c
from passgo.rooms.protocol.messages import Recalled
from passgo.server.backups.copies import back_up_sqlite
from tests.server.kit import Site, command

FOLDER = Path(__file__).parent
TESTS = FOLDER.parents[1]
SECRETS = {"ada": "a" * 43, "bo": "b" * 43, "pest": "c" * 43}
PASSWORD = "open sesame"
TOWN = {"name": "Bad Übel", "currency": "EUR", "spaces": {"39": "Am Schloß"}}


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


async def _room(site, ada, bo, until=None, preset="standard", board="us"):
    host = await ada.join(await ada.create())
    guest = await bo.join(host.code)
    rules = {"preset": preset, "starting_cash": 600, "go_salary": 0}
    await host.do(c.Configure, rules=rules, room={"seats": 3, "board": board})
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


async def _keep_records(ada, codes, name):
    folder, positions = TESTS / "records" / name, {}
    folder.mkdir()
    for stem, code in codes.items():
        data = await (await ada.request("GET", f"/api/rooms/{code}/record")).read()
        (folder / f"{stem}.json").write_bytes(data)
        record = read_record(data)
        game = record.new_game()
        list(record.play(game))
        positions[stem] = game.position()
    write(folder.with_name(f"{name}-positions.json"), positions)


async def _career(site, ada, pest, over):
    """What is kept outside the rooms."""
    code = await ada.create()
    await pest.join(code)
    assert (await command("admin", "ban", code, "2", "--data", site.data)).exit_code == 0
    assert (await command("admin", "delete", code, "--data", site.data)).exit_code == 0
    await ada.get(f"/api/rooms/{over}/review")
    key = (await (await ada.request("POST", "/api/me/link")).json())["key"]
    return {"key": key, "page": await ada.get("/api/me/page")}


def write(path, value):
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(value) + "\n", encoding="utf-8")


async def _keep_database_records_and_model(name):
    release = name.removesuffix(".0")
    with tempfile.TemporaryDirectory() as data:
        site = Site(Path(data), model=True, password=PASSWORD)
        await site.start()
        ada, bo, pest = (site.browser(secret=secret) for secret in SECRETS.values())
        await ada.request("PUT", "/api/me", json={"name": "עדה"})
        await ada.request("POST", "/api/password", json={"password": PASSWORD})
        over = await _room(site, ada, bo, lambda tab: tab.room.phase == "over", "quick", TOWN)
        live = await _room(site, ada, bo, _mid_auction, board="uk")
        lobby = await _room(site, ada, bo)
        rooms = {code: (await seen(ada, code))[1] for code in (over, live, lobby)}
        await _keep_records(ada, {"quick-in-a-town": over, "during-play": live}, release)
        career = await _career(site, ada, pest, over)
        await site.close()
        back_up_sqlite(Path(data), FOLDER / f"{name}.sqlite3")
    write(FOLDER / f"{name}.json", rooms)
    write(FOLDER / "careers" / f"{name}.json", career)
    shutil.copy(SHIPPED, TESTS / "bots" / "released" / f"{release}.safetensors")


def main():
    # These import the tests' modules, some of which import this one.
    from tests.browser.released import storage
    from tests.server.released import data_folder, lab_files

    name = version("passgo")
    if (FOLDER / f"{name}.json").exists():
        raise SystemExit(f"{name} is already kept, and must never be made again")
    asyncio.run(_keep_database_records_and_model(name))
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(data_folder.make(FOLDER / "folders" / name, Path(scratch, "data")))
    lab_files.make(FOLDER / "folders" / name)
    storage.make(name)


if __name__ == "__main__":
    main()
