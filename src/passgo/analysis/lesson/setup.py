"""The lesson's position, dice and card."""

from passgo.engine.board import JAIL, SET_OF
from passgo.engine.dice_and_decks import Throw
from passgo.engine.formats.position import Position
from passgo.engine.table import Table

LEARNER, TEACHER = 0, 1
#: The learner buys the first, trades for the second and wins the third at auction.
ORANGE = SET_OF[16]
#: The street that the learner can spare for a trade.
SPARE = 23

POSITION: Position = {
    "turn": LEARNER,
    "players": [{"at": 5}, {"at": 8, "cash": 150}],
    "deeds": {
        # Enough to borrow on for any bill, so that no house need be sold.
        **{str(deed): {"owner": LEARNER} for deed in (5, SPARE, 25, 35, 39)},
        **{str(deed): {"owner": TEACHER} for deed in (18, 24)},
    },
}
#: Its bill grows with the houses, so a learner who builds more still has to raise cash.
CHEST = ["repairs_40_115"]

#: By seat and by the space that it rolls from.
_THROWS: dict[tuple[int, int], Throw] = {
    (LEARNER, 5): (5, 6),
    (TEACHER, 8): (3, 5),
    (LEARNER, 16): (2, 6),
    (TEACHER, 16): (1, 2),
    (LEARNER, 24): (4, 2),
    (TEACHER, 19): (6, 5),
    (TEACHER, 27): (1, 2),
    (LEARNER, JAIL): (3, 4),
}


def throw_at(table: Table, *, won_auction: bool) -> Throw | None:
    """The dice for the next roll. None if the lesson should have been over by now."""
    place = (table.turn, table.players[table.turn].at)
    if place == (TEACHER, 19) and not won_auction:
        # Doubles, so that there is another auction on the way to jail.
        return (4, 4)
    if place != (TEACHER, JAIL):
        return _THROWS.get(place)
    if table.players[LEARNER].jail is not None:
        return (1, 2)
    # Doubles, onto whichever street has more houses.
    return (3, 3) if table.level[16] > table.level[18] else (4, 4)
