"""A game that is over, step by step, in the terms of the live table."""

from collections.abc import Iterator, Sequence
from typing import Any

import msgspec
from msgspec import UNSET, UnsetType

from passgo.engine.formats.record import Record
from passgo.engine.settings import Settings
from passgo.engine.table import OpenClaim
from passgo.engine.view import DeedView, PlayerView, View, Waiting
from passgo.rooms.play import animation_times
from passgo.rooms.protocol.messages import Beat, ListedPlayer
from passgo.rooms.state import FormerName
from passgo.text.boards import Board


class ViewChange(msgspec.Struct, omit_defaults=True):
    """The keys of a `View` that changed. A null deed has gone back to the bank."""

    turn: int | UnsetType = UNSET
    turns: int | UnsetType = UNSET
    dice: tuple[int, int] | UnsetType = UNSET
    waiting: Waiting | UnsetType | None = UNSET
    players: dict[int, PlayerView] = {}
    deeds: dict[int, DeedView | None] = {}
    houses: int | UnsetType = UNSET
    hotels: int | UnsetType = UNSET
    pot: int | UnsetType = UNSET
    claims: tuple[OpenClaim, ...] | UnsetType = UNSET
    winner: int | UnsetType = UNSET
    ranking: list[int] | UnsetType = UNSET
    rent_percent: int | UnsetType = UNSET


class ReplayStep(msgspec.Struct):
    beats: list[Beat]
    change: ViewChange


class Replay(msgspec.Struct):
    """`view` is the game at step 0, and `steps[n]` leads from step n to step n + 1."""

    players: list[ListedPlayer]
    rules: Settings
    view: View
    beats: list[Beat]
    steps: list[ReplayStep]
    #: What the seats were called before they took the names in `players`, oldest first.
    former_names: list[FormerName]
    board: Board


def replay(
    record: Record, players: list[ListedPlayer], former_names: Sequence[FormerName] = ()
) -> Replay:
    """Raises `Invalid` or `RefusedAt`."""
    game = record.new_game()
    first = game.view()

    def steps(before: View) -> Iterator[ReplayStep]:
        answered = game.table.decision
        for _, events in record.play(game):
            after = game.view()
            beats = animation_times.beats_of_action(
                events, before.turns, "normal", answered, game.table
            )
            yield ReplayStep(beats, _change(before, after))
            before, answered = after, game.table.decision

    opening = animation_times.beats(game.opening, 0, "normal")
    return Replay(
        players,
        game.table.settings,
        first,
        opening,
        list(steps(first)),
        list(former_names),
        record.board,
    )


def _change(before: View, after: View) -> ViewChange:
    changed: dict[str, Any] = {
        key: new
        for key in View.__struct_fields__
        if (new := getattr(after, key)) != getattr(before, key)
    }
    if "players" in changed:
        changed["players"] = {k: p for k, p in enumerate(after.players) if p != before.players[k]}
    if "deeds" in changed:
        old, now = before.deeds, after.deeds
        changed["deeds"] = {k: now.get(k) for k in old | now if now.get(k) != old.get(k)}
    return ViewChange(**changed)
