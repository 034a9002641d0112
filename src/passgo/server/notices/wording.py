"""What a notice says, in its reader's language."""

import functools
from importlib.resources import files
from typing import NamedTuple

import msgspec
from pyicumessageformat import Parser

from passgo.server.store.notices import Kind, Notice


class Message(NamedTuple):
    kind: Kind
    title: str
    body: str
    language: str
    #: Where a tap leads. None if the site has no address for other devices.
    link: str | None


@functools.cache
def _messages(language: str) -> dict[str, str]:
    catalogues = files("passgo.text").joinpath("catalogues").iterdir()
    file = next(each for each in catalogues if each.name.lower() == f"{language}.json")
    messages = msgspec.json.decode(file.read_bytes(), type=dict[str, str])
    return {key: text for key, text in messages.items() if key.startswith("push.")}


def message_of(notice: Notice, language: str, site: str | None) -> Message:
    """The link holds the notice's random id, which means something only to that person."""

    def say(key: str) -> str:
        parts = Parser().parse(_messages(language)[key])
        # Right-to-left text in a name must not reorder the sentence around it.
        return "".join(p if isinstance(p, str) else f"\u2068{notice.name}\u2069" for p in parts)

    kind = notice.kind
    body = "no_winner" if kind == "end" and not notice.name else kind
    link = site and f"{site}/notice/{notice.id}"
    return Message(kind, say(f"push.title.{kind}"), say(f"push.body.{body}"), language, link)
