"""Games to damage, and ways to damage them."""

import contextlib
import sqlite3

from passgo.engine import actions as a
from passgo.rooms.protocol import commands as c
from tests.engine.kit import player

PAGE = 4096


async def played_game(site):
    """Ada's tab, with her socket and Bo's closed, after she has bought Baltic."""
    ada, bo = await site.table(player(), player(), dice=[(1, 2)], room={"turn_timer": 0})
    await ada.do(c.Say, "Hello")
    for action in (a.Roll, a.Buy, a.EndTurn):
        await ada.act(action)
    await ada.sync()
    for tab in (ada, bo):
        await tab.socket.close()
    return ada


async def change(site, table, column, code, old, new):
    """Change the first `old` in one of a room's blobs."""
    store = site.hub.store
    rows = await store._read(f"SELECT {column} FROM {table} WHERE code = $1", code)
    found = next(data for (data,) in rows if data and old in data)
    await store._write(
        f"UPDATE {table} SET {column} = $2 WHERE code = $1 AND {column} = $3",
        code,
        found.replace(old, new, 1),
        found,
    )


def root_page(file, name):
    with contextlib.closing(sqlite3.connect(file)) as db:
        sql = "SELECT rootpage FROM sqlite_master WHERE name = ?"
        return db.execute(sql, (name,)).fetchone()[0]


def zero_page(file, number):
    with file.open("r+b") as opened:
        opened.seek((number - 1) * PAGE)
        opened.write(bytes(PAGE))
