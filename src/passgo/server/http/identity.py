"""Who is asking: a secret in a cookie, which the server keeps only as a hash."""

import re
import secrets
from contextvars import ContextVar

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from passgo.rooms.people.names import generated_name, hashed
from passgo.server.addresses import came_by_https, host_of, own_path
from passgo.server.config import Config
from passgo.server.errors import HttpError
from passgo.server.runtime.hub import Hub
from passgo.server.store import Store
from passgo.text.people_names import best_language
from passgo.text.phrase import phrase

COOKIE = "passgo"
SECRET = re.compile(r"[\w-]{43}", re.ASCII)
#: The longest that browsers allow. Each visit renews it.
_COOKIE_SECONDS = 400 * 86_400
#: Some proxies join several Cookie headers with commas.
_OUR_COOKIE = re.compile(
    rf'(?:^|[;,])[ \t]*{COOKIE}="?({SECRET.pattern})"?[ \t]*(?=[;,]|$)', re.ASCII
)
_MOST_RIVALS = 4
#: Their own data stays theirs. A socket is turned away in its own words.
_OPEN_TO_THE_BANNED = re.compile(r"/api/me(/page|/data)?|/api/rooms/[^/]+/socket")

#: aiohttp gives each request a context of its own.
_known_secret: ContextVar[str | None] = ContextVar("known_secret", default=None)
_known_person: ContextVar[str | None] = ContextVar("known_person", default=None)
_banned: ContextVar[bool] = ContextVar("banned", default=False)


def _secrets(request: web.Request) -> list[str]:
    """aiohttp's parser reads only one header, keeps one cookie of a name, and in some versions
    gives up at another site's odd cookie."""
    found = _OUR_COOKIE.findall(";".join(request.headers.getall("Cookie", ())))
    return list(dict.fromkeys(found))


def _secret(request: web.Request) -> str | None:
    return _known_secret.get() or next(iter(_secrets(request)), None)


def identify(hub: Hub) -> Middleware:
    store = hub.store

    @web.middleware
    async def choose(request: web.Request, handler: Handler) -> web.StreamResponse:
        # Another site on the domain can set a cookie just like ours, and either may come first.
        if len(rivals := _secrets(request)) > 1:
            for secret in rivals[:_MOST_RIVALS]:
                person, _ = await store.access.standing(hashed(secret))
                if await store.name_of(person) or await store.rooms_of(person):
                    _known_secret.set(secret)
                    break
        path = own_path(request, hub.config)
        if path.startswith("/api/") and (device := device_of(request)):
            person, banned = await store.access.standing(device)
            _known_person.set(person)
            _banned.set(banned)
            if banned and not _OPEN_TO_THE_BANNED.fullmatch(path):
                raise HttpError(403, phrase("door.banned"))
        return await handler(request)

    return choose


def device_of(request: web.Request) -> str | None:
    secret = _secret(request)
    return hashed(secret) if secret else None


def person_of(request: web.Request) -> str | None:
    """The same as the device, unless an identity link has been used or revoked."""
    return _known_person.get() or device_of(request)


def is_banned() -> bool:
    return _banned.get()


def identify_newcomer() -> None:
    """The rest of this request is from a new person, whose cookie `give_identity` will set."""
    _known_secret.set(secrets.token_urlsafe(32))


def give_identity(request: web.Request, response: web.StreamResponse, config: Config) -> str:
    """Set or renew the cookie. Returns the person."""
    secret = _secret(request) or secrets.token_urlsafe(32)
    # Other sites on the domain should not get it. A direct visit may leave out the base.
    on_the_domain = request.host.lower() == host_of(config.origin or "")
    response.set_cookie(
        COOKIE,
        secret,
        max_age=_COOKIE_SECONDS,
        path=config.base if config.base and on_the_domain else "/",
        httponly=True,
        samesite="Lax",
        secure=came_by_https(request, config),
    )
    return person_of(request) or hashed(secret)


def language_of(request: web.Request, chosen: str | None = None) -> str:
    """Browsers list their languages best first."""
    accepted = (chosen or request.headers.get("Accept-Language", "")).split(",")
    return best_language(each.partition(";")[0].strip() for each in accepted)


async def name_of(store: Store, person: str, language: str) -> str:
    return await store.name_of(person) or generated_name(person, language)
