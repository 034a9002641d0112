"""Whatever is damaged, the end is a whole site, a refusal, or a loss that is told."""

import asyncio
import contextlib
import random
import shutil
import sqlite3
from types import SimpleNamespace

import pytest

from passgo.rooms.protocol import commands as c
from passgo.server.run import CannotServe
from passgo.server.store import sqlite_files
from passgo.server.store.sqlite_files import FILE_NAME
from tests.server.damage import PAGE
from tests.server.kit import command
from tests.server.playing import begun, duel, link_of, page, play_until, use


async def shut_out_three(site, host, code):
    """A borrower who is revoked, a first browser that is, and a banned spectator."""
    borrower, first, second, pest = (site.browser() for _ in range(4))
    await use(borrower, await link_of(host))
    await host.request("DELETE", "/api/me/link")
    await first.request("PUT", "/api/me", json={"name": "Owner"})
    await use(second, await link_of(first))
    await second.request("DELETE", "/api/me/link")
    watching = await pest.join(code, watch=True)
    done = await command("admin", "ban", code, watching.you.member, "--data", site.data)
    assert done.exit_code == 0, done.output
    return [borrower, first], pest


async def populate(site):
    """Games, results and shut-out people, from before the backup and from after it."""
    ada, bo = site.browser(), site.browser()
    await ada.request("PUT", "/api/me", json={"name": "Ada"})
    tabs = [*await duel(site, ada, bo), *(live := await begun(ada, bo))]
    await play_until(site, live, turn=6)
    await live[0].do(c.Say, "A private word")
    early = await shut_out_three(site, ada, live[0].code)
    await asyncio.to_thread(site.hub.backups.make_daily, "2027-01-01")
    await play_until(site, live, turn=12)
    tabs += [*await duel(site, bo, ada), *(new := await begun(bo, ada))]
    await play_until(site, new, turn=4)
    late = await shut_out_three(site, ada, new[0].code)
    truth = SimpleNamespace(
        ada=ada,
        games={tab.code: (await tab.sync()).game for tab in (live[0], new[0])},
        pages={each: await page(each) for each in (ada, bo)},
        revoked=early[0] + late[0],
        banned=[early[1], late[1]],
    )
    await site.stop(*tabs)
    return truth


def zeroed(data, _luck):
    return bytes(len(data))


def flipped(data, luck):
    at = luck.choice([at for at, byte in enumerate(data) if byte] or [0])
    return data[:at] + bytes([data[at] ^ 1 << luck.randrange(8)]) + data[at + 1 :]


def on_pages(spoil):
    def cases(file, luck):
        sound = file.read_bytes()
        for at in range(0, len(sound), PAGE):
            data = sound[:at] + spoil(sound[at : at + PAGE], luck) + sound[at + PAGE :]
            yield f"page {at // PAGE + 1}", lambda file, data=data: file.write_bytes(data)

    return cases


def on_tables(file, luck):
    def running(sql):
        def run(file):
            with contextlib.closing(sqlite3.connect(file)) as db:
                db.executescript(f"PRAGMA ignore_check_constraints = ON; {sql}")

        return run

    with sqlite_files.opened(file) as db:
        tables = db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        columns = {t: [c[1] for c in db.execute(f"PRAGMA table_info({t})")] for (t,) in tables}
    for table, names in columns.items():
        name, other = luck.choice(names), luck.choice(names)
        one = f"WHERE {other} = (SELECT max({other}) FROM {table})"
        changed = (
            f"CASE WHEN typeof({name}) IN ('text', 'blob') THEN {name} || 'x' ELSE {name} + 9 END"
        )
        for sql in (
            f"DROP TABLE {table}",
            f"DELETE FROM {table}",
            f"DELETE FROM {table} {one}",
            f"UPDATE OR IGNORE {table} SET {name} = {changed} {one}",
        ):
            yield sql, running(sql)


async def start_or_restore(site):
    """What `passgo restore` said, if the server refused the file. None if that refused it too."""
    try:
        await site.start()
    except CannotServe as refusal:
        assert "passgo restore" in str(refusal)  # noqa: PT017
    else:
        return ""
    done = await command("restore", "--data", site.data)
    if done.exit_code:
        assert "no good backup" in done.stderr, done.exception
        return None
    await site.start()
    return done.stdout


def score(rival):
    return rival["games"], rival["ahead"], rival["behind"]


async def check(site, truth, said, *, alone):
    await site.wait(0)
    for code, game in truth.games.items():
        tab = await truth.ada.join(code)
        if tab.turned_away:
            # A room that is gone without a trace can only be told of in general.
            assert (
                tab.messages[0].cause == "damaged"
                or "any rooms" in said
                or (alone and "/me#key" in said)
            )
        elif not tab.game or tab.game.view != game.view:
            assert (tab.room.restored_step is not None, code in said) == (True, True)
        await tab.socket.close()
    for browser, was in truth.pages.items():
        now = await page(browser)
        # With the backup and the rooms, lost results are counted again to the same ratings.
        lost = "any results" in said and (alone or "any rooms" in said)
        if not (lost or (alone and "/me#key" in said)):
            assert now["totals"] == was["totals"]
            assert [*map(score, now["rivals"])] == [*map(score, was["rivals"])]
    for browser in truth.revoked:
        assert (await browser.get("/api/me"))["name"] not in ("Ada", "Owner")
    if alone and "everyone is signed out" in said:
        # The file's list of its tables is damaged, so no copy of the bans can be reached.
        assert "ban again whoever is missing" in said
        return
    for browser in truth.banned:
        assert (await browser.request("GET", "/api/rooms")).status == 403


@pytest.mark.parametrize("alone", [False, True], ids=["in its folder", "the file alone"])
@pytest.mark.parametrize(
    "cases", [on_pages(zeroed), on_pages(flipped), on_tables], ids=["zeroed", "flipped", "tables"]
)
async def test_no_damage_rewinds_a_game_changes_a_rating_or_lets_anyone_in(
    open_site, tmp_path, cases, alone
):
    data, sound = tmp_path / "data", tmp_path / "sound"
    site = await open_site(folder=data, backups=data / "backups")
    truth = await populate(site)
    site.configure(backups=None)
    shutil.copytree(data, sound, ignore=lambda _, names: {*names} - {FILE_NAME} if alone else ())
    ends = set()
    for name, damage in cases(sound / FILE_NAME, random.Random(1)):
        shutil.rmtree(data)
        shutil.copytree(sound, data)
        damage(data / FILE_NAME)
        said = None
        try:
            if (said := await start_or_restore(site)) is not None:
                await check(site, truth, said, alone=alone)
                await site.stop()
        except Exception as error:
            error.add_note(f"With {name}, after which restore said: {said}")
            raise
        assert alone or said is not None
        ends.add(said and ("lost" if "Lost:" in said else "whole"))
    assert ends >= {"lost", "whole"}
