"""Which update each link gets."""

from typing import Literal

from passgo.rooms import private_views, views
from passgo.rooms.people import tv_screens
from passgo.rooms.protocol.messages import Knocking, RoomView, ServerMessage, Update, You
from passgo.rooms.room_context import RoomContext

Sends = list[tuple[int, ServerMessage]]
_Role = Literal["member", "screen", "onlooker"]


class Audience:
    """A link's first update in a role has the whole room. Later ones have it only if it changed."""

    def __init__(self) -> None:
        self._shown: RoomView | None = None
        self._roles: dict[int, _Role] = {}

    def forget(self, link: int) -> None:
        self._roles.pop(link, None)

    def updates(self, context: RoomContext, version: int) -> Sends:
        state, presence = context.state, context.presence
        # Orders, bots and a restore all change rooms that nobody is looking at.
        if not (presence.links or presence.screens):
            self._shown = None
            return []
        room = views.room_view(context)
        changed, self._shown = room != self._shown, room
        game = views.game_view(context, context.match) if context.match else None
        turn = private_views.Turn(context) if context.match and state.phase == "live" else None
        sends: Sends = []
        for link, person in (presence.links | presence.screens).items():
            role: _Role = "member" if link in presence.links else "screen"
            if role == "screen" and not state.admits_screen(person):
                sends.append((link, Knocking(tv_screens.number_of(state, person))))
                continue
            device = (
                private_views.for_device(context, person) if role == "member" else [You(0, None)]
            )
            if role == "member" and state.members[device[0].member].knocking:
                sends.append((link, Knocking()))
                continue
            you, *others = map(turn.added_to, device) if turn else device
            before, self._roles[link] = self._roles.get(link), role
            shown = room if role == "member" else views.for_screens(room)
            beats = context.journal.beats if before else []
            news = shown if changed or before != role else None
            sends.append((link, Update(version, you, news, game, beats, others)))
        return sends

    def welcome_onlookers(self, context: RoomContext, version: int) -> Sends:
        """They get one update, since a game that is over does not change."""
        new = [link for link in context.presence.onlookers if link not in self._roles]
        if not (context.match and new):
            return []
        self._roles |= dict.fromkeys(new, "onlooker")
        room = views.for_onlookers(views.room_view(context))
        game = views.game_view(context, context.match)
        return [(link, Update(version, You(0, None, onlooker=True), room, game)) for link in new]
