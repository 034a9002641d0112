"""Hard positions for the client, as records. Seat 0 is always the one to move."""

import json
from collections.abc import Sequence
from typing import Any

from passgo.bots.bot import Bot
from passgo.engine.board import DEEDS
from passgo.engine.decisions import waited_on
from passgo.engine.formats.record import write_record
from passgo.engine.game import Game

Record = dict[str, Any]

LONG_NAMES = (
    "The Marvellous Mongoose",
    "Extraordinary Lucky Owl",
    "WWWWWWWWWWWWWWWWWWWWWWWW",
    "صاحب الفنادق الكبيرة جدا",
    "Très Élégant Hippocampe",
    "Notorious Rent Collector",
    "<b>Boardwalk</b> & Sons",
    "Second-Best Hotel Keeper",
)
_CASH = (1240, 12_480, 85, 2315, 640, 0, 905, 1730)
_AT = (16, 10, 10, 10, 10, 24, 24, 39)
_JAILED = (1, 2, 3)
#: Each seat's deeds, with their levels. -1 is a mortgage.
_HOLDINGS = (
    {16: 3, 18: 3, 19: 4, 5: 0, 12: -1, 31: 0, 6: 0, 11: 0},
    {37: 5, 39: 5, 32: 0, 13: -1, 14: 0, 15: 0},
    {1: 5, 3: 5},
    {21: 4, 23: 4, 24: 5},
    {8: 0, 9: -1},
    {25: -1, 35: -1},
    {26: 1, 27: 2, 29: 2},
    {28: 0},
)


def _deeds(holdings: Sequence[dict[int, int]]) -> Record:
    return {
        str(deed): {"owner": owner, "level": max(level, 0), "mortgaged": level < 0}
        for owner, held in enumerate(holdings)
        for deed, level in held.items()
    }


def _late(*actions: Record, turn: int = 0, at: int = _AT[0], **keys: Any) -> Record:
    players: list[Record] = [
        {"cash": cash, "at": _AT[seat] if seat else at, "jail": 1 if seat in _JAILED else None}
        for seat, cash in enumerate(_CASH)
    ]
    players[0]["jail_cards"] = ["chance"]
    return {
        "format": 1,
        "players": [{"name": name} for name in LONG_NAMES],
        "settings": {"free_parking": "pot"},
        "position": {"turn": turn, "players": players, "deeds": _deeds(_HOLDINGS), "pot": 1350},
        "actions": list(actions),
        **keys,
    }


def _do(seat: int, verb: str, **keys: Any) -> Record:
    return {"seat": seat, "do": verb, **keys}


def _results() -> Record:
    record = _late(_do(1, "resign"), turn=1)
    position = record["position"]
    position["players"][2:] = [{"out": True}] * 6
    for deed in position["deeds"].values():
        deed["owner"] = int(deed["owner"] == 1)
    return record


def _inflated(record: Record, percent: int) -> Record:
    """Under every house rule, with two owners in jail and two players on their first lap."""
    record["settings"] |= {"preset": "quick", "snake_eyes": 500, "even_building": False}
    record["settings"] |= {"jail_rent": False, "buy_on_first_lap": False}
    record["position"] |= {"turns": 120, "rent_percent": percent}
    record["position"]["players"][1]["jail"] = None
    for seat in (2, 4):
        record["position"]["players"][seat]["first_lap"] = True
    return record


_ROUND_OF_BIDS = [
    _do(seat, "bid", amount=amount) if amount else _do(seat, "pass")
    for seat, amount in enumerate((5, 50, 0, 150, 200, 0, 255, 300))
]
_SIX_DEEDS = _do(
    1, "offer", to=0, give={"deeds": [13, 14, 15], "cash": 350}, take={"deeds": [6, 12, 31]}
)


def _auction() -> Record:
    return _late(_do(0, "roll"), _do(0, "decline"), *_ROUND_OF_BIDS, at=31, dice=[[1, 2]])


def _largest_deal() -> Record:
    """A counter that swaps every deed and card, with mortgages and parts of sets on both sides."""
    mine, theirs = list(DEEDS[::2]), list(DEEDS[1::2])
    first = {"give": {"deeds": mine[2:], "cash": 1000}, "take": {"deeds": theirs}}
    second = {
        "give": {"deeds": theirs[1:], "jail_cards": ["chest"], "cash": 10_000},
        "take": {"deeds": mine, "jail_cards": ["chance"]},
    }
    record = _late(_do(0, "offer", to=1, **first), _do(1, "counter", **second))
    held = [{deed: -(at % 2) for at, deed in enumerate(deeds)} for deeds in (mine, theirs)]
    record["position"]["deeds"] = _deeds(held)
    record["position"]["players"][1]["jail_cards"] = ["chest"]
    return record


HARD: dict[str, Record] = {
    "late": _late(),
    "buy": _late(_do(0, "roll"), at=31, dice=[[1, 2]]),
    "card": _late(_do(0, "roll"), at=19, dice=[[1, 2]], chance=["repairs_25_100"]),
    "auction": _auction(),
    "trade": _late(_SIX_DEEDS, turn=1),
    "debt": _late(_do(0, "roll"), at=35, dice=[[1, 3]]),
    "largest-deal": _largest_deal(),
    "debt-by-card": _late(_do(0, "roll"), at=33, dice=[[1, 2]], chance=["advance_39"]),
    "results": _results(),
    "inflated": _inflated(_late(), 88_888),
    "inflated-auction": _inflated(_auction(), 1_000_000),
}


def past_go(players: int, dice: list[int], shift: int = 0, **keys: Any) -> Record:
    """Seat 0 is about to pass GO. The others stand five spaces apart, from `shift` on."""
    held = [dict[int, int]() for _ in range(players)]
    for seat, deeds in enumerate(_HOLDINGS):
        held[seat and (seat - 1) % (players - 1) + 1] |= deeds
    standing = [{"cash": 12_480, "at": 5 * seat + shift if seat else 38} for seat in range(players)]
    return {
        "format": 1,
        "players": [{"name": name} for name in LONG_NAMES[:players]],
        "settings": {"free_parking": "pot"},
        "position": {"turn": 0, "players": standing, "deeds": _deeds(held), "pot": 1350},
        "dice": [dice],
        **keys,
    }


def _friendly(dice: list[list[int]], at: int = 28) -> Record:
    """Four players in the middle of a game, with a round of it in the log."""
    holdings = (
        {16: 3, 18: 3, 19: 3, 5: 0, 25: 0, 31: 0, 37: 0},
        {6: 5, 8: 4, 9: 5, 12: 0, 32: -1, 26: 0},
        {21: 2, 23: 2, 24: 3, 15: 0, 13: 0, 1: -1},
        {11: 0, 14: 0, 27: 0, 28: 0, 35: 0, 3: 0},
    )
    players = [(1010, at), (420, 8), (335, 35), (1180, 25)]
    turns = [_do(seat, verb) for seat in (1, 2, 3) for verb in ("roll", "end_turn")]
    return {
        "format": 1,
        "players": [{"name": name} for name in ("Lucky Otter", "Bolt", "Cog", "Dynamo")],
        "position": {
            "turn": 1,
            "players": [{"cash": cash, "at": at} for cash, at in players],
            "deeds": _deeds(holdings),
        },
        "dice": [[2, 5], [4, 3], [2, 4], *dice],
        "chest": ["collect_100"],
        "actions": [*turns, _do(0, "roll")],
    }


#: For the README's pictures.
SHOWN = _friendly(dice=[[6, 4]], at=14)


def bots_game(names: Sequence[str], *, seed: str, turns: int = 1000) -> Record:
    """A game between Normal bots: to its end, or to seat 0's first move after so many turns."""
    game, actions = Game(len(names), seed=seed), []
    bots = [Bot(seat, "normal", "balanced", seed=f"{seed}:{seat}") for seat in range(len(names))]
    while game.table.decision and (game.table.turns < turns or game.table.turn != 0):
        actions.append(bots[waited_on(game.table.decision)[0]].decide(game.table).action)
        game.apply(actions[-1])
    players = [{"name": name} for name in names]
    return dict(json.loads(write_record(game, players, actions, secrets=True).to_json()))
