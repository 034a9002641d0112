"""What a room has done since it last saved, and what it then asks of the server."""

import msgspec

from passgo.engine.actions import Action
from passgo.engine.events import WentOut
from passgo.rooms.effects import StoredEffect, Think
from passgo.rooms.protocol.messages import Beat, ChatLine, Listing, ServerMessage
from passgo.rooms.state import FormerName
from passgo.text.phrase import Phrase


class Journal:
    __slots__ = ("actions", "beats", "chat", "effects", "farewells", "replies", "version")

    def __init__(self) -> None:
        #: The number of the room's last save.
        self.version = 0
        self.clear()

    def clear(self) -> None:
        self.actions: list[Action] = []
        self.beats: list[Beat] = []
        self.chat: ChatLine | None = None
        #: Answers to commands, and other messages that are sent but never stored.
        self.replies: list[tuple[int, ServerMessage]] = []
        #: Last messages to links that the room has let go.
        self.farewells: list[tuple[int, ServerMessage]] = []
        self.effects: list[StoredEffect] = []

    @property
    def only_played(self) -> bool:
        """Whether it holds moves, but no notice, and nobody went out."""
        for beat in self.beats:
            if beat.event is None or type(beat.event) is WentOut:
                return False
        return bool(self.actions)

    def notice(self, phrase: Phrase, former_name: FormerName | None = None) -> None:
        self.beats.append(Beat.notice(phrase, former_name))


class Save(msgspec.Struct):
    """One version of a room, to be stored whole or not at all."""

    version: int
    snapshot: bytes
    listing: Listing
    listed: bool
    #: The people whose list of games includes this room, if that has changed.
    persons: list[str] | None
    actions: list[Action]
    beats: list[Beat]
    chat: ChatLine | None
    #: What `recovery.rebuild` needs besides the actions, if that has changed.
    setup: bytes | None = None
    effects: list[StoredEffect] = []
    #: After this many seconds the room must be loaded, if no node is running it.
    wake_in: float | None = None


class Outcome(msgspec.Struct):
    """The server stores `save` first, and only then does the rest."""

    save: Save | None = None
    sends: list[tuple[int, ServerMessage]] = []
    think: Think | None = None
