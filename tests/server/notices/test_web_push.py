"""What a push service gets, and which ones may get anything."""

import json

import pytest
from aiohttp import web
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.hashes import SHA256

from passgo.server.notices import push_services
from passgo.server.notices.push_services import service_of
from passgo.server.notices.web_push import encrypt, to_bytes, to_text
from tests.server.notices.kit import ORIGIN, PUBLIC, Subscription, choose, player, tell

pytestmark = pytest.mark.usefixtures("outdated")

EDGE = "https://wns2-par02p.notify.windows.com/w/?token=BQY%2bAB%2f%3d"


def test_the_example_of_rfc_8291_is_encrypted_as_there():
    body = encrypt(
        b"When I grow up, I want to be a watermelon",
        "BCVxsr7N_eNgVRqvHtD0zTZsEc6-VV-JvLexhqUzORcxaOzi6-AYWXvTBHm4bjyPjs7Vd8pZGH6SRpkNtoIAiw4",
        "BTBZMqHH6r4Tts7J_aSIgg",
        "yfWPiYE-n46HLnH0KqZOF1fJJU3MYrct3AELtAQ-oRw",
        to_bytes("DGv6ra1nlYgDCS1FRnbzlw"),
    )
    assert to_text(body) == (
        "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmY"
        "WAmS6TlzAC8wEqKK6PBru3jl7A_yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexS"
        "gSxsj_Qulcy4a-fN"
    )


def test_only_the_known_services_are_allowed():
    known = [
        "https://fcm.googleapis.com/fcm/send/a:b-c_d",
        "https://jmt17.google.com:443/fcm/send/a",
        "https://updates.push.services.mozilla.com/wpush/v2/a",
        "https://web.push.apple.com/a",
        EDGE,
    ]
    unknown = [
        "",
        "http://fcm.googleapis.com/a",
        "https://fcm.googleapis.com:8443/a",
        "https://fcm.googleapis.com.example.org/a",
        "https://x.fcm.googleapis.com/a",
        "https://fcm.googleapis.com@example.org/a",
        "https://user@fcm.googleapis.com/a",
        "https://example.org/.push.apple.com/a",
        "https://example.org?.push.apple.com/a",
        "https://example.org#.push.apple.com/a",
        "https://example.org\\.push.apple.com/a",
        "https://example.org%2f.push.apple.com/a",
        "https://notpush.apple.com/a",
        "https://.push.apple.com/a",
        "https://wéb.push.apple.com/a",
        "https://web.push.apple.com/a b",
        "https://web.push.apple.com/a\n",
        "https://web.push.apple.com/" + "a" * 3000,
        "https://127.0.0.1/a",
        "https://localhost/a",
    ]
    assert [endpoint for endpoint in known + unknown if service_of(endpoint)] == known


def claims_of(post, public_key):
    token, key = post.headers["Authorization"].removeprefix("vapid t=").split(", k=")
    signed, _, signature = token.rpartition(".")
    r, s = (int.from_bytes(to_bytes(signature)[at : at + 32]) for at in (0, 32))
    signer = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), to_bytes(public_key))
    signer.verify(encode_dss_signature(r, s), signed.encode(), ec.ECDSA(SHA256()))
    head, claims = (json.loads(to_bytes(part)) for part in signed.split("."))
    assert (key, head["alg"]) == (public_key, "ES256")
    return claims


async def test_a_push_is_signed_for_its_service_and_read_by_its_browser(open_site, either, service):
    site = await open_site(origin=f"{ORIGIN}:8443", public=True, base="/games", **either)
    edge, apple = Subscription(EDGE), Subscription("https://web.push.apple.com/a")
    ada, code = await player(site, edge, language="de", origin=f"{ORIGIN}:8443")
    bo, _ = await player(site, apple, origin=f"{ORIGIN}:8443")
    key = (await ada.get("/api/notices"))["push_key"]
    await site.restart()
    await tell(site, ada, code, 1, "offer", name="{Bo}")
    await tell(site, bo, code, 2, over_days=False)
    first, second = service.posts
    assert first.path == EDGE.removeprefix("https:/")
    assert (first.headers["TTL"], second.headers["TTL"]) == ("604800", "600")
    assert "Topic" not in second.headers
    same = {"sub": ORIGIN, "exp": site.clock.date() + 12 * 3600}
    assert claims_of(first, key) == same | {"aud": "https://wns2-par02p.notify.windows.com"}
    assert claims_of(second, key) == same | {"aud": "https://web.push.apple.com"}
    shown = edge.shown(first)
    assert shown["body"] == "\u2068{Bo}\u2069 bietet dir einen Tausch an."
    assert shown["navigate"].startswith(f"{ORIGIN}:8443/games/notice/")
    assert code not in edge.read(first.body)
    assert apple.shown(second)["title"] == "Your move"


async def test_a_token_is_used_again_until_it_is_old(open_site, service):
    site = await open_site(push_contact="ada@example.org", **PUBLIC)
    ada, code = await player(site, Subscription())
    for number, hours in enumerate((0, 2, 11)):
        site.clock.wrong_by = 3600 * hours
        await tell(site, ada, code, number)
    first, second, third = (post.headers["Authorization"] for post in service.posts)
    assert first == second != third
    key = (await ada.get("/api/notices"))["push_key"]
    assert claims_of(service.posts[2], key)["sub"] == "mailto:ada@example.org"


@pytest.mark.parametrize(
    ("config", "has_extra", "has_site"),
    [
        ({}, True, False),
        ({"origin": "http://games.example.org", "public": True}, True, False),
        (PUBLIC | {"by_tunnel": True}, True, False),
        (PUBLIC, False, True),
    ],
)
async def test_push_needs_a_lasting_https_address_and_its_extra(
    open_site, monkeypatch, config, has_extra, has_site
):
    monkeypatch.setattr(push_services, "has_extra", lambda: has_extra)
    ada = (await open_site(**config)).browser()
    state = await ada.get("/api/notices")
    assert (state["push_key"], bool(state["push_site"])) == (None, has_site)
    assert [(await choose(ada, each)).status for each in (Subscription(), None)] == [409, 409]


async def test_a_bad_subscription_is_refused_and_the_good_one_kept(open_site, service):
    site, good = await open_site(**PUBLIC), Subscription()
    ada, code = await player(site, good)
    for wrong, cause in [
        ({"endpoint": f"{service.url}/a"}, "push service"),
        ({"p256dh": to_text(b"\4" + bytes(64))}, "P-256"),
        ({"p256dh": "é"}, "P-256"),
        ({"auth": "AAAA"}, "16 bytes"),
    ]:
        (bad := Subscription()).json.update(wrong)
        assert cause in (await (await choose(ada, bad)).json())["error"]
    for zone in ("Mars/Olympus", "../passwd", "Europe", "", "a\0b"):
        assert "time zone" in (await (await choose(ada, good, zone=zone)).json())["error"]
    assert (await choose(ada, Subscription(), origin="http://127.0.0.1")).status == 409
    assert (await choose(ada, way="push")).status == 400
    await tell(site, ada, code)
    assert [good.shown(post)["title"] for post in service.posts] == ["Your move"]


async def test_no_push_goes_to_an_ended_subscription_or_an_old_address(open_site, service):
    site = await open_site(**PUBLIC)
    for status in (404, 410):
        ada, code = await player(site, Subscription())
        service.answers = [web.Response(status=status)]
        await tell(site, ada, code)
        assert (await ada.get("/api/notices"))["way"] is None
    ada, code = await player(site, Subscription())
    site.configure(origin="https://moved.example.org")
    await site.restart()
    await tell(site, ada, code)
    assert len(service.posts) == 2


async def test_a_browser_that_lost_its_cookie_hears_only_of_its_new_games(open_site, service):
    site, subscription = await open_site(**PUBLIC), Subscription()
    before, after = await player(site, subscription), await player(site, subscription)
    await tell(site, *before)
    assert service.posts == []
    await tell(site, *after)
    assert len(service.posts) == 1


async def test_a_refusal_is_logged_with_its_reason_and_no_secret(open_site, service, caplog):
    site, subscription = await open_site(**PUBLIC), Subscription()
    ada, code = await player(site, subscription)
    said = {"reason": "BadJwtToken", "to": subscription.endpoint}
    service.answers = [web.json_response(said, status=403)]
    await tell(site, ada, code)
    assert caplog.messages == ["fcm.googleapis.com did not accept a notice: HTTP 403 BadJwtToken"]
