"""The two sizes of input."""

import functools
import itertools
from typing import NamedTuple

import passgo
from benchmarks.jobs import game_of
from benchmarks.review import long_game
from passgo.bots.learned.model import SHIPPED, Model
from passgo.engine.rules.trade import untradable
from passgo.engine.settings import Preset


class Size(NamedTuple):
    #: The record of a game that is not over.
    record: bytes
    #: How many games the site has stored.
    games: int
    #: Of the games that `arena` and `train` play, and of the puzzles that someone has answered.
    batch: int
    #: At a table over days, and in a tournament.
    friends: int
    entrants: int
    #: Of a whole game over days.
    preset: Preset


@functools.cache
def sizes() -> tuple[Size, Size]:
    """300 turns of four Smartest, about 1,200 actions; and 12,000 actions."""
    model = Model.load(SHIPPED)
    games = (long_game("smartest", 4, "standard", f"wide {n}", model) for n in itertools.count())
    usual, large = next(filter(None, games)), game_of(12_000)
    return (
        Size(usual, games=500, batch=20, friends=3, entrants=16, preset="quick"),
        Size(large, games=20_000, batch=200, friends=8, entrants=256, preset="standard"),
    )


def offer_for_a_deed(table: passgo.Table, seat: int) -> passgo.Offer:
    """$100 for the first of the rivals' deeds that can be traded."""
    barred = untradable(table)
    return next(
        passgo.Offer(seat, owner, passgo.Goods(cash=100), passgo.Goods(deeds=(deed,)))
        for deed, owner in enumerate(table.owner)
        if owner is not None and owner != seat and deed not in barred
    )


def table_of(record: bytes) -> passgo.Table:
    read = passgo.read_record(record)
    list(read.play(game := read.new_game()))
    return game.table
