"""What some events did to a player's cash, for a figure that is shown before a move is made."""

from collections.abc import Iterable

from passgo.engine.events import CardDrawn, Event, Paid


def foreseen_change(events: Iterable[Event], seat: int) -> int:
    """Up to the first card, since nobody can know beforehand what that will be."""
    change = 0
    for event in events:
        if isinstance(event, CardDrawn):
            break
        if isinstance(event, Paid):
            change += event.amount * ((event.payee == seat) - (event.payer == seat))
    return change
