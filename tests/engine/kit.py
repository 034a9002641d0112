"""Build a position in a line, play from it, and read the result.

>>> from passgo.engine.actions import Roll
>>> game = start(player(100, at=36), player(owns="37=1 39=2 5m"), dice=[(1, 2)])
>>> events = play(game, Roll(0))
>>> waiting(game)
{'for': 'debt', 'seats': [0], 'amount': 600, 'to': 1}
"""

import re

import pytest

from passgo.engine.actions import Pass
from passgo.engine.events import Paid
from passgo.engine.game import Game
from passgo.engine.refusal import Refused


def player(cash=1500, *, owns="", **keys):
    """`owns` lists deeds: "5" is plain, "5m" is mortgaged and "39=2" is at level 2."""
    return {"cash": cash, **keys}, owns


OUT = player(0, out=True)


def start(*players, turn=0, pot=0, dice=(), chance=(), chest=(), **settings):
    deeds = {}
    for seat, (_, owns) in enumerate(players):
        for deed in owns.split():
            space, mortgaged, level = re.fullmatch(r"(\d+)(m)?(?:=(\d))?", deed).groups()
            deeds[space] = {"owner": seat, "level": int(level or 0), "mortgaged": bool(mortgaged)}
    position = {"turn": turn, "pot": pot, "players": [keys for keys, _ in players], "deeds": deeds}
    return Game(len(players), settings, position=position, dice=dice, chance=chance, chest=chest)


def play(game, *actions):
    return [event for action in actions for event in game.apply(action)]


def pass_auction(game):
    """Everyone passes until the open auction ends."""
    lot = waiting(game)["lot"]
    while waiting(game).get("lot") == lot:
        game.apply(Pass(waiting(game)["seats"][0]))


def refused_by(game, action):
    """The label of the rule that refuses an action, which must change nothing."""
    before = game.save()
    with pytest.raises(Refused) as caught:
        game.apply(action)
    assert game.save() == before, f"the refused {action} changed the game"
    return caught.value.rule


def waiting(game):
    return game.position()["waiting"]


def decision(game):
    """What is waited for, and then on whom: ("bid", 1, 2)."""
    return waiting(game)["for"], *waiting(game)["seats"]


def cash(game):
    return [each.cash for each in game.table.players]


def holdings(game, seat):
    """A player's deeds, spelled as `owns` takes them."""
    table = game.table
    return " ".join(
        f"{deed}{'m' * table.mortgaged[deed]}" + f"={table.level[deed]}" * bool(table.level[deed])
        for deed in table.deeds_of(seat)
    )


def only(kind, events):
    return [event for event in events if isinstance(event, kind)]


def payments(events):
    return [(paid.payer, paid.payee, paid.amount) for paid in only(Paid, events)]
