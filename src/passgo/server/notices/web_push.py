"""A push message: encrypted for one browser (RFC 8291), and signed by the site (RFC 8292).

The library is the `push` extra's, so it is imported only where it is used.
"""

import base64
import secrets
import struct
from typing import TYPE_CHECKING

import msgspec
from yarl import URL

from passgo.server.notices.courier import Parcel
from passgo.server.notices.push_services import service_of
from passgo.server.notices.wording import Message
from passgo.server.store.notices import Channel

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.asymmetric.ec import (
        EllipticCurvePrivateKey,
        EllipticCurvePublicKey,
    )

_POINT_BYTES, _AUTH_BYTES, _RECORD_BYTES = 65, 16, 4096
_TOKEN_LASTS = 12 * 3600
#: Apple wants a new one no more than hourly.
_TOKEN_IS_USED_FOR = 6 * 3600


def to_text(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).rstrip(b"=").decode()


def to_bytes(text: str) -> bytes:
    return base64.b64decode(text + "=" * (-len(text) % 4), b"-_", validate=True)


def new_secret() -> str:
    from cryptography.hazmat.primitives.asymmetric import ec

    return to_text(
        ec.generate_private_key(ec.SECP256R1()).private_numbers().private_value.to_bytes(32)
    )


def _private_key(secret: str) -> "EllipticCurvePrivateKey":
    from cryptography.hazmat.primitives.asymmetric import ec

    return ec.derive_private_key(int.from_bytes(to_bytes(secret)), ec.SECP256R1())


def _public_key(point: bytes) -> "EllipticCurvePublicKey":
    from cryptography.hazmat.primitives.asymmetric import ec

    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)


def _point_of(key: "EllipticCurvePrivateKey") -> bytes:
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

    return key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)


def are_keys(p256dh: str, auth: str) -> bool:
    """Whether a subscription has an uncompressed point of P-256, and a secret of its length."""
    try:
        _public_key(point := to_bytes(p256dh))
        return len(point) == _POINT_BYTES and len(to_bytes(auth)) == _AUTH_BYTES
    except ValueError:
        return False


def encrypt(text: bytes, p256dh: str, auth: str, secret: str, salt: bytes) -> bytes:
    """One aes128gcm record. `secret` and `salt` must be new for each message."""
    from cryptography.hazmat.primitives.asymmetric.ec import ECDH
    from cryptography.hazmat.primitives.ciphers.aead import AESGCM
    from cryptography.hazmat.primitives.hashes import SHA256
    from cryptography.hazmat.primitives.kdf.hkdf import HKDF

    own, theirs = _private_key(secret), to_bytes(p256dh)
    ours, shared = _point_of(own), own.exchange(ECDH(), _public_key(theirs))
    seed = HKDF(SHA256(), 32, to_bytes(auth), b"WebPush: info\0" + theirs + ours).derive(shared)
    key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(seed)
    nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(seed)
    header = salt + struct.pack("!IB", _RECORD_BYTES, len(ours)) + ours
    # The last record ends in a 2.
    return header + AESGCM(key).encrypt(nonce, text + b"\2", None)


class Pusher:
    def __init__(self, secret: str, contact: str) -> None:
        """`contact` is a mailto: or https: URI, by which a service can reach the operator."""
        self._key, self._contact = _private_key(secret), contact
        #: What a browser subscribes with.
        self.public_key = to_text(_point_of(self._key))
        self._tokens: dict[str, str] = {}
        self._tokens_made = 0.0

    def parcel(self, channel: Channel, message: Message, date: float, expires: float) -> Parcel:
        """It has no Topic, which Apple may refuse. Raises `ValueError`."""
        if not (service := service_of(channel.address)):
            raise ValueError("its endpoint is not a known push service's")
        shown = {
            "title": message.title,
            "body": message.body,
            "lang": message.language,
            "navigate": message.link,
            "data": {"kind": message.kind},
        }
        # Safari shows this form by itself. Elsewhere the service worker reads it.
        text = msgspec.json.encode({"web_push": 8030, "notification": shown})
        headers = {
            "Authorization": f"vapid t={self._token(service, date)}, k={self.public_key}",
            "Content-Encoding": "aes128gcm",
            "Content-Type": "application/octet-stream",
            "TTL": str(max(1, round(expires - date))),
            # A dozing Android gets nothing less until it wakes.
            "Urgency": "normal" if message.kind == "end" else "high",
        }
        body = encrypt(text, channel.p256dh, channel.auth, new_secret(), secrets.token_bytes(16))
        # The token in Edge's endpoints must stay encoded as it came.
        return Parcel(URL(channel.address, encoded=True), headers, body)

    def _token(self, service: str, date: float) -> str:
        if not 0 <= date - self._tokens_made < _TOKEN_IS_USED_FOR:
            self._tokens, self._tokens_made = {}, date
        if service not in self._tokens:
            expires = int(date) + _TOKEN_LASTS
            claims = {"aud": f"https://{service}", "exp": expires, "sub": self._contact}
            self._tokens[service] = self._sign(claims)
        return self._tokens[service]

    def _sign(self, claims: object) -> str:
        from cryptography.hazmat.primitives.asymmetric.ec import ECDSA
        from cryptography.hazmat.primitives.asymmetric.utils import decode_dss_signature
        from cryptography.hazmat.primitives.hashes import SHA256

        parts = ({"typ": "JWT", "alg": "ES256"}, claims)
        signed = ".".join(to_text(msgspec.json.encode(part)) for part in parts)
        r, s = decode_dss_signature(self._key.sign(signed.encode(), ECDSA(SHA256())))
        return f"{signed}.{to_text(r.to_bytes(32) + s.to_bytes(32))}"
