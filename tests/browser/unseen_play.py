"""Plain moves by socket, for a stretch of a game that a test need not watch."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import aiohttp

from passgo.rooms.protocol import commands as c
from passgo.rooms.protocol.messages import Update
from passgo.server.config import Config, Limits
from tests.server.kit import Browser

#: For the server, since these moves come faster than a person's.
UNTHROTTLED = Config(limits=Limits(messages_per_second=100_000))
_PREFERRED = ("buy", "decline", "pass", "reject", "roll", "end_turn")
_IN_DEBT = ("mortgage", "bankrupt")


def secret_of(page):
    (secret,) = (each["value"] for each in page.context.cookies() if each["name"] == "passgo")
    return secret


def play_unseen(pages, players_left=1):
    """Move for everyone on these pages, until only so many are in the game."""
    addresses = [page.url for page in pages]
    url, _, code = addresses[0].rpartition("/room/")
    for page in pages:
        page.goto("about:blank")
    playing = _play(url, code, [secret_of(page) for page in pages], players_left)
    # Playwright has this thread's event loop.
    with ThreadPoolExecutor() as thread:
        thread.submit(asyncio.run, playing).result()
    for page, address in zip(pages, addresses, strict=True):
        page.goto(address)


async def _play(url, code, secrets, players_left):
    async with aiohttp.ClientSession() as http:
        site = SimpleNamespace(http=http, next_url=lambda: url)
        tabs = [await Browser(site, secret).join(code) for secret in secrets]
        while sum(not each.out for each in (await tabs[0].sync()).game.view.players) > players_left:
            if not await _move(tabs):
                await tabs[0].hear(Update)


async def _move(tabs):
    """Whether any of them was waited on."""
    for tab in tabs:
        if tab is not tabs[0]:
            await tab.sync()
        update = next(each for each in reversed(tab.messages) if isinstance(each, Update))
        kind, *seats = tab.waiting
        for you in (update.you, *update.others):
            if you.seat in seats:
                allowed = {option.do: option for option in you.options if not option.refusal}
                verbs = _IN_DEBT if kind == "debt" else _PREFERRED
                action = next(allowed[verb] for verb in verbs if verb in allowed).action(you.seat)
                await tab.do(c.Act, tab.game.step, action, by=you.member)
                return True
    return False
