"""The simulator against the engine, which is the authority, and against the live bots."""

import sys
from collections import Counter
from copy import deepcopy

import numba
import numpy as np
import pytest

from benchmarks.soak import random_setup
from passgo.bots.bot_context import context_of
from passgo.bots.learned.evaluator import add_payment, add_position, begin, judge
from passgo.engine.actions import Bid, verb
from passgo.engine.game import Game
from passgo.engine.settings import Settings
from passgo.lab import referee
from passgo.lab.players import seat_player
from passgo.lab.simulator.runtime import CompiledRuntime, PlainRuntime, best_runtime
from passgo.lab.simulator.starts import new_game
from passgo.lab.simulator.win_counts import tally_of
from passgo.lab.workers import in_threads
from passgo.lab.yardsticks.haggler import models_beside, own_model
from passgo.playout.dice_and_decks import Stream, below, start_stream
from passgo.playout.flat_table import flatten
from tests.bots.kit import shipped, tables_of
from tests.lab.simulator.kit import simulate

PER_SEAT = ("cash", "held", "built", "cards")
WHOLE = ("owner", "level", "mortgaged", "houses", "hotels", "pot", "seats_in", "rent_percent")


def contexts_of(bots):
    return [deepcopy(bot._context) for bot in bots]


def assert_same_end(simulated, table):
    flat, seats = flatten(table), table.seats_in()
    for name in WHOLE:
        assert np.array_equal(getattr(simulated, name), getattr(flat, name)), name
    for name in (*PER_SEAT, "at", "jail") if table.stack else PER_SEAT:
        ours, theirs = getattr(simulated, name), getattr(flat, name)
        assert [ours[seat] for seat in seats] == [theirs[seat] for seat in seats], name
    assert simulated.turns == table.turns


def test_compiled_games_replay_in_the_engine_to_the_same_end_under_random_settings():
    seen, runtime = Counter(), CompiledRuntime()
    for number in range(500):
        game, bots, *_ = random_setup(f"replay:{number}", None)
        end, actions, again = simulate(runtime, game, contexts_of(bots), number, 300)
        for action in actions:
            again.apply(action)
            for_a_piece = isinstance(action, Bid) and isinstance(action.space, int)
            seen["bid for a piece" if for_a_piece else verb(type(action))] += 1
        assert_same_end(end, again.table)
        seen["won"] += again.table.winner is not None
    rare = ("sell_set", "counter", "accept", "claim", "use_card", "bid for a piece", "bankrupt")
    assert min(seen[kind] for kind in rare) >= 3
    assert seen["won"] > 300


def test_compiled_smartest_beats_expert():
    """In the arena, as many games would take minutes. The bots make the same moves there."""
    start = new_game(Settings(), [context_of(0, "smartest", judged=True), context_of(1, "expert")])
    assert tally_of(CompiledRuntime(), start, 1500, "duel", [shipped().weights])[0] > 1500 * 0.585


def test_a_numba_that_cannot_be_loaded_is_as_good_as_none(monkeypatch, tmp_path):
    assert type(best_runtime()) is CompiledRuntime
    (tmp_path / "numba.py").write_text("raise ImportError('Numba needs an older NumPy')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "numba")
    assert type(best_runtime()) is PlainRuntime


def test_compiled_and_plain_play_the_same_games():
    for number in range(10):
        game, bots, *_ = random_setup(f"twice:{number}", None)
        compiled, plain = (
            simulate(runtime, game, contexts_of(bots), number, 150)[1]
            for runtime in (CompiledRuntime(), PlainRuntime())
        )
        assert compiled == plain


def follow(again, actions, bots):
    for action in actions:
        assert bots[referee.next_to_move(again.table)].decide(again.table).action == action
        again.apply(action)


def test_live_bots_of_every_level_make_the_simulators_moves():
    levels = set()
    for number in range(25):
        game, bots, seated, _ = random_setup(f"alike:{number}", shipped())
        contexts, models = contexts_of(bots), [shipped().weights]
        end, actions, again = simulate(PlainRuntime(), game, contexts, number, 120, models)
        follow(again, actions, bots)
        assert_same_end(end, again.table)
        levels.update(seated)
    assert len(levels) == 5


@pytest.mark.parametrize("level", ["normal", "smartest"])
def test_a_live_haggler_makes_the_simulators_moves(level):
    names = (f"haggler:{level}", level, level)
    bots = [seat_player(name, seat, model=shipped()) for seat, name in enumerate(names)]
    contexts = [context_of(seat, level, judged=True) for seat in range(3)]
    models = models_beside(shipped())
    game = Game(3, {"dealt_deeds": 7}, seed="haggle 4")
    _, actions, again = simulate(PlainRuntime(), game, contexts, 1, 30, models, haggled=level)
    # The simulator's haggler also knows what its rivals remember, so the two part ways in time.
    first_deal = [verb(type(action)) for action in actions].index("accept")
    follow(again, actions[: first_deal + 1], bots)
    assert again.table.owner != game.table.owner


def judge_with_a_gift(outlook, table, model):
    begin(outlook, model)
    add_position(outlook, table)
    table.cash[table.turn] += 300
    add_payment(outlook, table, 1 << table.turn)
    judge(outlook)


@pytest.mark.parametrize("count", [2, 5, 8])
def test_the_compiled_network_gives_the_same_chances(count):
    models, tables = [own_model().weights, shipped().weights], tables_of(count, "network")
    # One outlook for all, since the compiled one keeps the sums that seem not to have changed.
    outlooks = [(each, each.outlook(models)) for each in (CompiledRuntime(), PlainRuntime())]
    for _ in range(8):
        table = [next(tables) for _ in range(5 * count)][-1]
        for model, moved in (1, 0), (0, 0), (1, 0), (1, 1):
            for deed in table.deeds_of(table.turn)[:moved]:
                table.mortgaged[deed] = not table.mortgaged[deed]
            found = []
            for runtime, outlook in outlooks:
                runtime.kernel(judge_with_a_gift)(outlook, runtime.load(flatten(table)), model)
                found.append(np.array(outlook.chances[:2]))
            assert found[0] == pytest.approx(found[1], abs=1e-4)
        assert found[0][0, :count] == pytest.approx(shipped().win_chances(table), abs=1e-4)


def test_threads_that_ask_for_a_kernel_at_once_share_it_and_leave_numbas_settings_alone():
    def kernel(stream):
        return below(stream, 6)

    usual, interval = numba.config.CACHE_DIR, sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        kernels = set(in_threads(CompiledRuntime().kernel, [kernel] * 8, 8))
    finally:
        sys.setswitchinterval(interval)
    assert (len(kernels), numba.config.CACHE_DIR) == (1, usual)


def test_the_dice_are_fair_from_the_first_throw_of_each_game():
    pairs, stream = np.zeros((36, 36)), Stream()
    for number in range(26_000):
        start_stream(stream, 7, number, 0)
        pairs[below(stream, 36), below(stream, 36)] += 1
    expected = pairs.mean()
    # Chi-squared with 1,295 degrees of freedom has a deviation of 51.
    assert abs(((pairs - expected) ** 2 / expected).sum() - 1295) < 200
