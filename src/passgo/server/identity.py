"""Who is asking: a secret in a cookie, which the server keeps only as a hash."""

import re
import secrets

from aiohttp import web

from passgo.rooms.names import generated_name, hashed
from passgo.server.config import Config
from passgo.server.store import Store

COOKIE = "passgo"
SECRET = re.compile(r"[\w-]{43}", re.ASCII)
#: The longest that browsers allow. Each visit renews it.
_COOKIE_SECONDS = 400 * 86_400


def _secret(request: web.Request) -> str | None:
    secret = request.cookies.get(COOKIE, "")
    return secret if SECRET.fullmatch(secret) else None


def person_of(request: web.Request) -> str | None:
    secret = _secret(request)
    return hashed(secret) if secret else None


def give_identity(request: web.Request, response: web.StreamResponse, config: Config) -> str:
    """Set or renew the cookie. Returns the person."""
    secret = _secret(request) or secrets.token_urlsafe(32)
    response.set_cookie(
        COOKIE,
        secret,
        max_age=_COOKIE_SECONDS,
        httponly=True,
        samesite="Lax",
        secure=request.secure or (config.origin or "").startswith("https:"),
    )
    return hashed(secret)


async def name_of(store: Store, person: str) -> str:
    return await store.name_of(person) or generated_name(person)
