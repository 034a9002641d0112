"""The card that a chat shows for a link, in Open Graph's tags. A chat names no language."""

import contextlib
from html import escape
from typing import NamedTuple

from aiohttp import web

from passgo.rooms.protocol.messages import Listing
from passgo.server.addresses import invite_site
from passgo.server.errors import OverLimit
from passgo.server.http.events import find_event
from passgo.server.http.lookup import HUB, find_room
from passgo.server.store import StoreError


class Card(NamedTuple):
    title: str
    text: str


SITE = Card("Pass Go", "Play Monopoly online with friends and bots. No account.")


async def of_invite(request: web.Request) -> Card:
    """A miss counts as a wrong code. Beyond that limit, hits and misses look alike."""
    with contextlib.suppress(OverLimit, StoreError):
        if room := await find_room(request):
            return _of_room(room.listing)
    return SITE


async def of_event(request: web.Request) -> Card:
    """As `of_invite`."""
    with contextlib.suppress(OverLimit, StoreError):
        if known := await find_event(request):
            over = known.event.phase == "over"
            text = "It is over. See the standings." if over else "No account needed."
            return Card(known.event.name, f"A tournament of Pass Go. {text}")
    return SITE


def _of_room(room: Listing) -> Card:
    title = f"{room.host}'s game of Pass Go" if room.host else "A game of Pass Go"
    if room.placard:
        title = f"{room.placard.name}, table {room.placard.table}"
    if room.phase == "over":
        return Card(title, "This game is over. See how it ended.")
    if room.phase == "live":
        return Card(title, "This game has begun." + " Come and watch." * room.spectators)
    free = room.seats - len(room.players)
    if free:
        return Card(title, f"{free} free seat{'s' * (free > 1)} of {room.seats}. Come and play.")
    if any(player.bot for player in room.players):
        return Card(title, "No free seat, but a bot may give you its own.")
    return Card(title, "No free seat." + " Come and watch." * room.spectators)


def tags(request: web.Request, card: Card) -> str:
    site = invite_site(request, request.app[HUB].config) or request.url.origin()
    properties = {
        "type": "website",
        "site_name": SITE.title,
        "title": card.title,
        "description": card.text,
        "image": f"{site}/icons/512.png",
    }
    return "".join(
        f'<meta property="og:{name}" content="{escape(value)}" />\n'
        for name, value in properties.items()
    )
