"""How a load test's players choose: at random, but so that games build up and come to an end."""

import random

from passgo.engine import actions as a
from passgo.engine.board import SET_OF, SPACES
from passgo.engine.options import Option
from passgo.engine.view import View

#: The first of these that is allowed, and whose chance comes up, is played.
_WISHES = (
    ("roll", 1.0),
    ("buy", 0.8),
    ("decline", 1.0),
    ("bid", 0.5),
    ("pass", 1.0),
    ("accept", 0.7),
    ("reject", 1.0),
    ("build", 0.7),
    ("unmortgage", 0.2),
    ("offer", 0.15),
    ("end_turn", 1.0),
    ("mortgage", 1.0),
    ("sell", 1.0),
    ("sell_set", 1.0),
    ("bankrupt", 1.0),
)


def choose(seat: int, options: list[Option], view: View, luck: random.Random) -> a.Action:
    allowed = {option.do: option for option in options if not option.refusal}
    for do, chance in _WISHES:
        if do not in allowed or luck.random() >= chance:
            continue
        if do != "offer":
            return allowed[do].action(seat)
        if "end_turn" in allowed and (offer := _offer(seat, view)):
            return offer
    raise ValueError(f"no move among {list(allowed)}")


def _offer(seat: int, view: View) -> a.Offer | None:
    """The printed price, for a street in a set that this seat has begun."""
    deeds, cash = view.deeds, view.players[seat].cash
    for street, deed in deeds.items():
        space = SPACES[street]
        wanted = space.house_price and deed.owner != seat and not deed.mortgaged
        begun = any(s in deeds and deeds[s].owner == seat for s in SET_OF[street])
        if wanted and begun and space.price <= cash:
            return a.Offer(seat, deed.owner, a.Goods(space.price), a.Goods(deeds=(street,)))
    return None
