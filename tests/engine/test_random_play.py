"""Seeded random games, with every invariant checked after every action."""

import random
from collections import Counter
from typing import get_args

import pytest

from passgo.engine import actions as a
from passgo.engine import events as e
from passgo.engine.board import DEEDS, SET_OF
from passgo.engine.formats.record import read_record, write_record
from passgo.engine.game import Game
from passgo.engine.phrases import of_event
from passgo.engine.refusal import Refused
from passgo.text.english import english
from tests.engine import invariants
from tests.engine.random_play import random_action, random_deal, random_game

NEW_GAMES, NEW_ACTIONS = 12, 200
RICH_GAMES, RICH_ACTIONS = 130, 60


def play_checked(seed, *, rich, length):
    """Play one game, and count what happened in it."""
    rng = random.Random(seed)
    game = random_game(rng, rich=rich)
    seats = range(len(game.table.players))
    seen, actions = Counter({f"{len(seats)} players": 1}), []
    seen.update(map(type, game.opening))
    invariants.check_table(game)
    while game.waiting() and len(actions) < length:
        saved = game.save()
        for seat in seats:
            invariants.check_options(game, seat)
        try_refused_actions(rng, game)
        action = random_action(rng, game)
        assert game.save() == saved, "a refusal, a question or a copy changed the game"

        asked, purses, restored = game.waiting(), invariants.purses(game), Game.load(saved)
        before = game.table.copy()
        events = game.apply(action)
        assert (restored.apply(action), restored.save()) == (events, game.save())
        invariants.check_money(purses, events, game)
        invariants.check_house_rules(before, action, events, game)
        invariants.check_table(game)
        assert all(english(of_event(event, game.table.turns)) for event in events)
        actions.append(action)
        seen.update(happenings(asked, action, events, game))
    check_record_replays(game, actions)
    return seen


def try_refused_actions(rng, game):
    seat = rng.choice(game.table.seats_in())
    tries = [
        *rng.sample(invariants.SIMPLE_ACTIONS[rng.choice(game.waiting().seats)], 3),
        rng.choice(invariants.SIMPLE_ACTIONS[seat]),
        a.Bid(seat, rng.randrange(500)),
        random_deal(rng, game, "offer", seat),
    ]
    for action in filter(game.check, tries):
        with pytest.raises(Refused):
            game.apply(action)


def check_record_replays(game, actions):
    players = [{"name": str(seat)} for seat in range(len(game.table.players))]
    for secrets in (True, False):
        record = read_record(write_record(game, players, actions, secrets=secrets).to_json())
        again = record.new_game()
        assert [action for action, _ in record.play(again)] == actions
        assert again.table == game.table


def happenings(asked, action, events, game):
    yield type(action)
    table = game.table
    if table.houses == 0:
        yield "no houses"
    if table.hotels == 0:
        yield "no hotels"
    if any(table.level[street] > table.level[SET_OF[street][0]] + 1 for street in DEEDS):
        yield "uneven"
    for event in events:
        yield type(event)
        match event:
            case e.Paid(why=why):
                yield why
                if why == "unmortgage" and isinstance(action, a.Accept):
                    yield "lift in a deal"
            case e.AuctionOpened(lot=str(piece)):
                yield f"{piece} auction"
            case e.WentOut(heir=heir, resigned=False):
                yield "bankrupt to the bank" if heir is None else "bankrupt to a player"
            case e.FellShort(seat=seat) if seat != table.turn:
                yield "debt out of turn"
    if isinstance(action, (a.Build, a.Mortgage, a.Offer)) and action.seat not in asked.seats:
        yield "managing out of turn"


def test_new_games_keep_every_invariant():
    seen = Counter()
    for seed in range(NEW_GAMES):
        seen += play_checked(f"new {seed}", rich=False, length=NEW_ACTIONS)
    wanted = ["purchase", "auction", "rent", "salary", e.Traded, e.Jailed, e.FellShort, e.Dealt]
    assert [each for each in wanted if not seen[each]] == []


@pytest.mark.slow
def test_rich_positions_keep_every_invariant_and_reach_every_rule():
    seen = Counter()
    for seed in range(RICH_GAMES):
        seen += play_checked(f"rich {seed}", rich=True, length=RICH_ACTIONS)
    wanted = [
        *get_args(a.Action),
        *(set(get_args(e.Event)) - {e.Dealt}),
        *get_args(e.Why),
        *(f"{count} players" for count in range(2, 9)),
        *("no houses", "no hotels", "house auction", "hotel auction", "lift in a deal"),
        *("bankrupt to the bank", "bankrupt to a player"),
        *("debt out of turn", "managing out of turn", "uneven"),
    ]
    assert [each for each in wanted if not seen[each]] == []
