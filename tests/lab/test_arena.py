"""`passgo arena` and `passgo advise`"""

import json

import pytest

from passgo.engine.formats.record import read_record
from tests.lab.kit import arena, passgo

OWN_BOTS = """
import os
from passgo.engine import actions as a

class Idle:
    def decide(self, table, seat):
        table.players[seat].cash = 10**6
        return a.Timeout(seat)

class Raises:
    def decide(self, table, seat):
        raise KeyError("[red]\\x1b[2J")

class Quits:
    def decide(self, table, seat):
        raise SystemExit(3)

class Crashes:
    def decide(self, table, seat):
        os._exit(3)

class MadeOnce(Idle):
    def __init__(self):
        os.mkdir(__file__ + ".lock")

class Illegal:
    def decide(self, table, seat):
        return a.Build(seat, 0)

class Malformed:
    def decide(self, table, seat):
        return a.Build(seat, "Boardwalk")

class Impostor:
    def decide(self, table, seat):
        return a.Resign(1 - seat)

class Silent:
    def decide(self, table, seat):
        pass

class Stalls:
    def decide(self, table, seat):
        held = table.deeds_of(1 - seat)
        if held and type(table.decision).__name__ == "Rolling":
            return a.Offer(seat, 1 - seat, a.Goods(), a.Goods(0, (held[0],)))
        return a.Timeout(seat)
"""


def wins(report):
    return [player["wins"] for player in report["players"]]


@pytest.fixture
def own_bots(tmp_path, monkeypatch):
    (tmp_path / "own_bots.py").write_text(OWN_BOTS)
    monkeypatch.syspath_prepend(tmp_path)


def test_one_seed_gives_one_result_whatever_the_jobs():
    match = "normal:gambler random textbook --games 30 --max-turns 90 --habits"
    alone = arena(f"{match} --seed a")
    assert alone == arena(f"{match} --seed a --jobs 2")
    assert alone != arena(f"{match} --seed b")


def test_a_game_stopped_at_the_cap_is_nobodys_win():
    report = arena("easy hard --games 4 --max-turns 7")
    assert (report["unfinished"], report["turns"], wins(report)) == (4, 28, [0, 0])


def test_records_replay_to_the_reported_wins_with_seats_rotated(tmp_path):
    folder = tmp_path / "new folder"
    report = arena("easy hustler hard --games 6 --set preset=rulebook --records", folder)
    firsts, winners = [], []
    for path in sorted(folder.iterdir()):
        record, keys = read_record(path.read_bytes()), json.loads(path.read_bytes())
        game = record.new_game()
        list(record.play(game))
        assert game.table.settings.rent == "ask"
        assert [len(keys[key]) for key in ("dice", "chance", "chest")] == [game.luck.thrown, 16, 16]
        firsts.append(record.players[0]["bot"])
        winners.append(record.players[game.table.winner]["bot"])
    assert firsts == ["easy", "hustler", "hard"] * 2
    assert wins(report) == [winners.count(name) for name in firsts[:3]]


def test_smartest_plays_by_the_model_unless_told_not_to():
    def turns(line):
        return arena(f"{line} normal --games 3")["turns"]

    assert turns("smartest --no-model") == turns("expert") != turns("smartest")


def test_easy_beats_random():
    assert wins(arena("easy random --games 20"))[0] >= 17


def test_people_get_a_table_with_intervals():
    text = passgo("arena easy:banker hard --games 4 --max-turns 9 --jobs 1 --habits").stdout
    for words in ("easy:banker", "0.0% to 49.0%", "4 unfinished", "deals a game"):
        assert words in text


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("normal", "2 to 8 players, not 1"),
        ("normal genius", "no player 'genius'"),
        ("normal easy:sly", "no personality 'sly'"),
        ("normal nowhere_at_all:Bot", "cannot load nowhere_at_all:Bot"),
        ("normal json:loads", "not a class with a decide"),
        ("normal easy --set go_salary", "KEY=VALUE"),
        ("normal easy --set go_salary=-1", "go_salary"),
        ("normal easy --set go_salry=1", "go_salry"),
        ("normal smartest --model nowhere", "model nowhere: no such file"),
        ("normal smartest --model nowhere --no-model", "not both"),
    ],
)
def test_bad_input_names_its_cause(line, cause):
    result = passgo(f"arena {line}")
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("Raises", "it raised KeyError"),
        ("Quits", "it raised SystemExit"),
        ("Illegal", "was refused"),
        ("Malformed", "is malformed: space"),
        ("Impostor", "no action of seat"),
        ("Silent", "it answered None"),
    ],
)
def test_a_faulty_bot_is_reported_and_plays_as_one_that_times_out(own_bots, name, cause):
    idle, faulty = (arena(f"own_bots:{each} normal --games 2") for each in ("Idle", name))
    assert (idle["stderr"], wins(idle)) == ("", [0, 2])
    assert (faulty["turns"], wins(faulty)) == (idle["turns"], [0, 2])
    assert faulty["players"][0]["faults"] > 20
    assert cause in faulty["stderr"]
    assert "\x1b" not in faulty["stderr"]
    assert json.loads(faulty["stderr"].partition("Position: ")[2])["waiting"]["seats"]


@pytest.mark.parametrize(
    ("name", "status", "cause"),
    [("Crashes", 1, "ended without an answer"), ("MadeOnce", 2, "FileExistsError")],
)
def test_a_bot_that_cannot_play_on_stops_the_arena_with_a_reason(own_bots, name, status, cause):
    # Only workers play, so the crash is not this process's.
    result = passgo(f"arena own_bots:{name} easy --games 60 --jobs 2")
    assert (result.exit_code, result.stdout) == (status, "")
    assert cause in result.stderr


def test_a_seed_may_hold_bytes_that_are_not_text():
    assert arena("easy easy --games 1 --seed \udcff") != arena("easy easy --games 1 --seed \udcfe")


def test_a_bot_cannot_stall_a_turn_for_ever(own_bots):
    assert "moves in one turn" in arena("own_bots:Stalls easy --games 1 --max-turns 6")["stderr"]


@pytest.fixture
def save(tmp_path):
    def write(file, *actions):
        record = {
            "format": 1,
            "players": [{"name": "Seat 0"}, {"name": "\x1b[2J"}],
            "position": {"deeds": {"39": {"owner": 1}}},
            "actions": actions,
        }
        (tmp_path / file).write_text(json.dumps(record))
        return tmp_path / file

    return write


LOWBALL = {"seat": 0, "do": "offer", "to": 1, "give": {"cash": 1}, "take": {"deeds": [39]}}


def test_advice_is_a_line_a_file_for_the_seat_waited_on(save):
    result = passgo("advise --bot hard:trader --json", save("a", LOWBALL), save("b"))
    first, second = map(json.loads, result.stdout.splitlines())
    assert first["action"] == {"seat": 1, "do": "reject"}
    assert "mortgage value" in first["why"]
    assert (second["action"], result.exit_code) == ({"seat": 0, "do": "roll"}, 0)


def test_advice_in_words_shows_names_as_text(save):
    assert r"\x1b[2J: Reject the offer. That is less" in passgo("advise", save("a", LOWBALL)).stdout


@pytest.mark.parametrize(
    ("action", "status", "cause"),
    [({"seat": 0, "do": "resign"}, 2, "game is over"), ({"seat": 1, "do": "roll"}, 1, "your move")],
)
def test_a_record_with_no_move_to_make_does_not_stop_the_rest(save, action, status, cause):
    result = passgo("advise --bot easy --json", save("a", action), save("b"))
    first, second = map(json.loads, result.stdout.splitlines())
    assert (cause in first["error"], "action" in second, result.exit_code) == (True, True, status)
