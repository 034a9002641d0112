"""Dealing deeds at the start of a new game (H1)."""

from passgo.engine.action_context import Play
from passgo.engine.events import Dealt


def deal(play: Play) -> None:
    table, deeds = play.table, play.luck.deal
    count = len(table.players)
    each = min(table.settings.dealt_deeds, len(deeds) // count)
    for seat in range(count):
        hand = deeds[seat : each * count : count]
        for deed in hand:
            table.owner[deed] = seat
        play.events.append(Dealt(seat, hand))
