"""What a bot would do at the end of a record."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from passgo.bots.bot import Bot, Choice
from passgo.engine.decisions import waited_on
from passgo.engine.formats.invalid import Invalid
from passgo.engine.formats.record import Record
from passgo.lab.players import listeners, seat_player

if TYPE_CHECKING:
    from passgo.bots.learned.model import Model


def advise(
    record: Record, player: str, model: "Model | None" = None, report: Callable[[str], object] = str
) -> Choice:
    """The move for the first seat waited on. Raises `Invalid`, `RefusedAt` and `BadPlayer`.

    The bot takes that seat's earlier moves as its own, and players not marked as bots as people.
    A user's bot hears all of the record's events, and `report` is told if that raises.
    """
    game = record.new_game()
    again = game.copy()
    actions = [action for action, _ in record.play(game)]
    if game.table.decision is None:
        raise Invalid("", "the game is over, so there is no move to make")
    seat = min(waited_on(game.table.decision))
    people = frozenset(
        other
        for other, keys in enumerate(record.players)
        if other != seat and not (keys.get("bot") or keys.get("level"))
    )
    adviser = seat_player(player, seat, model=model, people=people)
    if isinstance(adviser, Bot):
        for action in actions:
            if action.seat == seat:
                adviser.recall(again.table, action)
            again.apply(action)
    for listener in listeners([adviser]):
        listener.hear(game.opening)
        for action in actions:
            listener.hear(again.apply(action))
        if listener.faults.count:
            report(listener.faults.first)
    return adviser.decide(game.table)
