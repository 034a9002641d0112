"""Playing one game between bots."""

from collections.abc import Callable, Sequence

from passgo.engine.actions import Action
from passgo.engine.decisions import Auction, Decision, Managing, Rolling
from passgo.engine.events import Event
from passgo.engine.game import Game
from passgo.engine.table import Table
from passgo.lab.players import Contestant

#: Told of each action, and of its events, once it has been played.
Watcher = Callable[[Action, list[Event]], object]

MAX_TURNS = 1000


def play(
    game: Game,
    players: Sequence[Contestant],
    max_turns: int = MAX_TURNS,
    watchers: Sequence[Watcher] = (),
) -> None:
    """Play until someone wins or `max_turns` have been played. A refused move raises `Refused`."""
    table, apply = game.table, game.apply
    deciders = [player.decide for player in players]
    while table.stack and table.turns <= max_turns:
        action = deciders[next_to_move(table)](table).action
        events = apply(action)
        if watchers:
            for watch in watchers:
                watch(action, events)


def next_to_move(table: Table) -> int:
    """Rent is claimed before play goes on."""
    decision: Decision = table.stack[-1]  # type: ignore[assignment]
    if type(decision) is Auction:
        return decision.waiting[0]
    if table.claims and isinstance(decision, (Rolling, Managing)):
        return table.claims[0].owner
    return decision.seat
