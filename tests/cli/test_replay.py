"""`passgo replay`"""

import json
import os
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from passgo.cli import app

ROLL, END_TURN = {"seat": 0, "do": "roll"}, {"seat": 0, "do": "end_turn"}


@pytest.fixture
def save(tmp_path):
    """Write a record in which Ada's roll lands on Bo's Boardwalk."""

    def write(*actions, name="Ada", file="my game.json", **keys):
        record = {
            "format": 1,
            "players": [{"name": name}, {"name": "Bo"}],
            "position": {"players": [{"at": 36}], "deeds": {"39": {"owner": 1}}},
            "dice": [[1, 2]],
            "actions": actions,
        }
        (tmp_path / file).write_text(json.dumps(record | keys), encoding="utf-16")
        return str(tmp_path / file)

    return write


def replay(*arguments):
    return CliRunner().invoke(app, ["replay", *arguments], catch_exceptions=False)


def lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_json_gives_exactly_the_documented_position(save):
    result = replay(save(ROLL), "--json")
    free = {"jail": None, "jail_cards": [], "out": False}
    position = {
        "turn": 0,
        "waiting": {"for": "manage", "seats": [0]},
        "players": [
            {"cash": 1450, "at": 39, **free, "assets": 1450},
            {"cash": 1550, "at": 0, **free, "assets": 1950},
        ],
        "deeds": {"39": {"owner": 1, "level": 0, "mortgaged": False}},
        "houses": 32,
        "hotels": 12,
        "pot": 0,
        "claims": [],
        "winner": None,
        "ranking": [1, 0],
    }
    assert (result.exit_code, lines(result)) == (0, [{"position": position}])


@pytest.mark.parametrize("form", [["--json"], []])
def test_the_exit_status_is_the_highest_of_the_files(save, form):
    good, refused = save(ROLL, file="a"), save(END_TURN, file="b")
    broken = save(file="c", format=2)
    runs = [(good, good), (refused, good), (broken, refused, good)]
    assert [replay(*files, *form).exit_code for files in runs] == [0, 1, 2]


def test_each_file_gets_its_line_even_if_it_cannot_be_read(save, tmp_path):
    first, second, third = lines(replay(str(tmp_path / "gone"), save(), str(tmp_path), "--json"))
    assert list(second) == ["position"]
    assert first["error"].startswith("cannot read the file: ")
    assert third["error"].startswith("cannot read the file: ")


@pytest.mark.parametrize(
    ("bad", "reason"),
    [(ROLL, "It is not your move."), (7, "Malformed action: expected an object, not 7.")],
)
def test_steps_stop_before_the_refused_action(save, bad, reason):
    (line,) = lines(replay(save(ROLL, END_TURN, bad, ROLL), "--json", "--steps"))
    assert [step["waiting"]["for"] for step in line["steps"]] == ["manage", "roll"]
    assert line["position"] == line["steps"][-1]
    assert line["refused"] == {"index": 2, "reason": reason}


def test_without_json_the_game_is_told_in_words(save):
    assert replay(save(ROLL, END_TURN, ROLL)).stdout.strip().splitlines() == [
        "1. Ada's turn",
        "  Ada threw 1 and 2.",
        "  Ada moved to Boardwalk.",
        "  Ada paid Bo $50 rent for Boardwalk.",
        "",
        "2. Bo's turn",
        "",
        "Action 2 was refused. It is not your move.",
        "",
        "Waiting for Bo to roll.",
        "",
        "1. Bo: $1,550 cash, $1,950 assets",
        "2. Ada: $1,450 cash, $1,450 assets",
    ]


def test_a_finished_game_ends_with_its_winner(save):
    told = replay(save({"seat": 0, "do": "resign"})).stdout
    assert told.endswith("Bo won the game.\n\n1. Bo: $1,500 cash, $1,900 assets\n2. Ada: out\n")


def test_errors_and_warnings_name_the_file_on_standard_error(save):
    path = save(dice=[[1, "2"]], setings={})
    result = replay(path)
    assert result.stdout == ""
    assert result.stderr.splitlines() == [
        f'{path}: the key "setings" is ignored (did you mean "settings"?)',
        f'{path}: dice[0][1]: expected a whole number, not "2"',
    ]


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("\x1b[2JAda\r\n", r"\x1b[2JAda\r\n"),
        ("\x9b\u202eAda\u2028", r"\x9b\u202eAda\u2028"),
        ("[bold]<b>{1}", "[bold]<b>{1}"),
        ("李 مريم 🎩", "李 مريم 🎩"),
    ],
)
def test_a_name_is_shown_as_text(save, name, shown):
    told = replay(save(ROLL, name=name)).stdout
    assert f"  {shown} paid Bo $50" in told
    assert told.replace("\n", "").isprintable()


def test_a_console_that_lacks_a_letter_gets_an_escape(save):
    done = subprocess.run(
        [sys.executable, "-m", "passgo", "replay", save(name="李")],
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
        capture_output=True,
        check=True,
    )
    assert rb"1. \u674e's turn" in done.stdout


def test_a_board_changes_the_telling_and_not_the_position(save):
    london = save(ROLL, board="uk", file="london.json")
    assert "Ada paid Bo £50 rent for Mayfair." in replay(london).stdout
    assert "$" not in replay(london).stdout
    assert (
        lines(replay(london, "--json"))[0]["position"]
        == lines(replay(save(ROLL), "--json"))[0]["position"]
    )


def test_a_town_s_names_stay_text(save):
    town = {"name": "Ours", "currency": "EUR", "spaces": {"39": "{0} [red]$5[/red]"}}
    assert "Ada paid Bo €50 rent for {0} [red]$5[/red]." in replay(save(ROLL, board=town)).stdout


def test_an_unknown_board_gives_a_warning_and_the_us_one(save):
    result = replay(save(ROLL, board=["mars"]))
    assert (result.exit_code, "$50 rent for Boardwalk" in result.stdout) == (0, True)
    assert "The US board is used" in result.stderr
