"""A message for a topic on an ntfy server. Only the operator names that server."""

import secrets

import msgspec
from yarl import URL

from passgo.server.addresses import read_site
from passgo.server.notices.courier import Parcel
from passgo.server.notices.wording import Message


def read_server(typed: str) -> str | None:
    """
    >>> read_server(" HTTPS://Ntfy.example.org/ "), read_server("ntfy.example.org")
    ('https://ntfy.example.org', None)
    """
    site = read_site(typed)
    return "".join(site) if site else None


def new_topic(server: str) -> str:
    """Its URL. The name is its only password, and may have to be typed on a phone."""
    name = "".join(secrets.choice("abcdefghjkmnpqrstuvwxyz23456789") for _ in range(20))
    return f"{server}/passgo-{name}"


def server_of(topic: str) -> str:
    return topic.rpartition("/")[0]


def parcel(topic: str, message: Message) -> Parcel:
    """As JSON, since a header could not hold every name."""
    server, _, name = topic.rpartition("/")
    body = {"topic": name, "title": f"Pass Go: {message.title}", "message": message.body}
    if message.link:
        body["click"] = message.link
    headers = {"Content-Type": "application/json"}
    return Parcel(URL(f"{server}/"), headers, msgspec.json.encode(body))
