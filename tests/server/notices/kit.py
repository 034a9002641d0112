"""A stand-in on loopback for the push services and for ntfy, and a browser's subscription."""

import asyncio
import hmac
import json
import secrets
from dataclasses import dataclass

from aiohttp import web
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from yarl import URL

from passgo.rooms.effects import Notify
from passgo.server.notices.web_push import to_text

ORIGIN = "https://games.example.org"
PUBLIC = {"origin": ORIGIN, "public": True}
#: The test's clock starts at 08:16 in London, which is 03:16 here.
NIGHT = {"zone": "America/New_York", "quiet": {"begins": 22, "ends": 8}}
NEVER_QUIET = {"begins": 0, "ends": 0}


class Subscription:
    def __init__(self, endpoint=None, key=None, auth=None):
        self.endpoint = endpoint or f"https://fcm.googleapis.com/fcm/send/{secrets.token_hex(8)}"
        self.key = key or ec.generate_private_key(ec.SECP256R1())
        self.auth = auth or secrets.token_bytes(16)
        self.point = self.key.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )
        keys = {"p256dh": to_text(self.point), "auth": to_text(self.auth)}
        self.json = {"endpoint": self.endpoint, **keys}

    def read(self, body):
        """A message's text, decrypted as a browser does it."""

        def derive(salt, secret, info):
            return hmac.digest(hmac.digest(salt, secret, "sha256"), info + b"\1", "sha256")

        salt, sender, record = body[:16], body[21:86], body[86:]
        theirs = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), sender)
        shared = self.key.exchange(ec.ECDH(), theirs)
        seed = derive(self.auth, shared, b"WebPush: info\0" + self.point + sender)
        key = derive(salt, seed, b"Content-Encoding: aes128gcm\0")[:16]
        nonce = derive(salt, seed, b"Content-Encoding: nonce\0")[:12]
        return AESGCM(key).decrypt(nonce, record, None).removesuffix(b"\2").decode()

    def shown(self, post):
        return json.loads(self.read(post.body))["notification"]


@dataclass
class Post:
    path: str
    headers: dict
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Service:
    """It gives its `answers` in turn, and then 201. An event is waited for, and None hangs up."""

    def __init__(self):
        self.posts, self.answers, self.port = [], [], 0

    async def start(self):
        self._runner = web.ServerRunner(web.Server(self._answer), shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", self.port).start()
        self.port = self._runner.addresses[0][1]
        self.url = f"http://127.0.0.1:{self.port}"

    async def stop(self):
        await self._runner.cleanup()

    async def _answer(self, request):
        self.posts.append(Post(request.raw_path, dict(request.headers), await request.read()))
        answer = self.answers.pop(0) if self.answers else web.Response(status=201)
        if isinstance(answer, asyncio.Event):
            await answer.wait()
        elif answer is None:
            request.transport.abort()
        return answer if isinstance(answer, web.Response) else web.Response(status=201)

    def in_place_of(self, post):
        """`courier.post`, with every parcel sent here. A push service's host begins its path."""

        async def divert(parcel, date):
            if parcel.url.origin() != URL(self.url):
                here = f"{self.url}/{parcel.url.host}{parcel.url.raw_path_qs}"
                parcel = parcel._replace(url=URL(here, encoded=True))
            return await post(parcel, date)

        return divert


def titles(service):
    """Of what has come by ntfy."""
    return [post.json["title"].removeprefix("Pass Go: ") for post in service.posts]


async def choose(browser, subscription=None, *, language="en", origin=ORIGIN, **choice):
    """By push with a subscription, and else by ntfy. Gives the response."""
    way = {"way": "push", "subscription": subscription.json} if subscription else {"way": "ntfy"}
    return await browser.request(
        "PUT",
        "/api/notices",
        json={"zone": "UTC", "quiet": NEVER_QUIET} | way | choice,
        headers={"Passgo-Origin": origin, "Accept-Language": language},
    )


async def player(site, subscription=None, **choice):
    """Someone with notices on, and the code of a room of theirs."""
    browser = site.browser()
    assert (response := await choose(browser, subscription, **choice)).ok, await response.text()
    return browser, await browser.create()


async def tell(site, browser, code, number=1, kind="move", *, over_days=True, name=""):
    """Deliver a notice on every node at once, and wait for all that is due."""
    notify = Notify(browser.person, kind, number, over_days, name)
    await asyncio.gather(*(node.hub.notices.post(code, notify) for node in site.nodes))
    await site.wait(0)
