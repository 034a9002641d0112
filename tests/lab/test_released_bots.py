"""The bots of release 0.1, which the benchmarks take from git history."""

import io
import json
import os
import subprocess
import sys
import zipfile

import pytest

from benchmarks import released_bots
from benchmarks.released_bots import COMMIT, ROOT, NoHistory, Released, archive
from passgo import Accept, Game, Goods, Offer, Reject
from passgo.lab.arena import Tournament, run
from passgo.lab.class_name import BadPlayer
from passgo.lab.players import seat_player

NAME = "benchmarks.released_bots:Released"
OWNERS = {16: 0, 18: 0, 24: 0, 19: 1, 21: 1, 23: 1, 12: 1}
SET_FOR_SET = Offer(0, 1, Goods(600, (24,)), Goods(0, (19,)))
DEAR_UTILITY = Offer(0, 1, Goods(900), Goods(0, (12,)))


@pytest.fixture
def history():
    try:
        released_bots.release()
    except NoHistory as error:
        pytest.skip(str(error))


def test_they_play_the_same_games_as_under_their_own_release(history, tmp_path):
    source = subprocess.check_output(["git", "archive", "--format=zip", COMMIT, "src"], cwd=ROOT)
    zipfile.ZipFile(io.BytesIO(source)).extractall(tmp_path)
    line = "-m passgo arena smartest expert easy:gambler --games 6 --seed old --jobs 1 --json"
    env = {**os.environ, "PYTHONPATH": str(tmp_path / "src")}
    then = json.loads(subprocess.check_output([sys.executable, *line.split()], env=env))
    names = (f"{NAME}('smartest')", NAME, f"{NAME}('easy', 'gambler')")
    now = run(Tournament(names, 6, "old"))
    assert sum(now.lengths) == then["turns"]
    assert [each.wins for each in now.standings] == [each["wins"] for each in then["players"]]


@pytest.mark.parametrize(
    ("takes", "maker", "answers"),
    [
        ("all", "hard", [Accept, Accept]),
        ("sets", "hard", [Accept, Reject]),
        ("none", "hard", [Reject, Reject]),
        ("none", f"{NAME}('smartest')", [Reject, Reject]),
        ("none", f"{NAME}(takes='none')", [Accept, Accept]),
    ],
)
def test_they_refuse_only_a_rival(history, takes, maker, answers):
    name = f"{NAME}(takes={takes!r})"
    for offer, answer in zip((SET_FOR_SET, DEAR_UTILITY), answers, strict=True):
        game = Game(2, position={"deeds": {deed: {"owner": at} for deed, at in OWNERS.items()}})
        game.apply(offer)
        assert type(seat_player(name, 1, names=(maker, name)).decide(game.table).action) is answer


def test_one_plays_outside_the_arena_too(history):
    game, bot = Game(2, seed="old"), Released("hard")
    while game.table.turns < 30:
        game.apply(bot.decide(game.table, game.waiting().seats[0]))
    assert game.table.deeds_of(0)


def test_a_wrong_argument_is_named(history):
    with pytest.raises(BadPlayer, match="takes must be one of all, sets, none, not 'some'"):
        seat_player(f"{NAME}(takes='some')", 0)


def test_a_missing_commit_or_git_is_named(history, tmp_path, monkeypatch):
    with pytest.raises(NoHistory, match="need commit 0000000"):
        archive(ROOT, "0000000")
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(NoHistory, match="need git"):
        archive(ROOT, COMMIT)
