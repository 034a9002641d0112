"""`passgo verify`"""

import json
import re
from pathlib import Path

import pytest
from typer.testing import CliRunner

from passgo.cli import app
from passgo.engine.board import DECKS
from tests.records.kit import FOLDER, changed

MANUAL = (Path(__file__).parents[2] / "docs" / "fair-dice.md").read_text(encoding="utf-8")
SEEN = changed()["fairness"]["fingerprint"]


@pytest.fixture
def verify(tmp_path):
    def run(record, *flags):
        (tmp_path / "game.json").write_text(json.dumps(record))
        arguments = ["verify", str(tmp_path / "game.json"), *flags]
        result = CliRunner().invoke(app, arguments, catch_exceptions=False)
        return result.exit_code, result.output

    return run


def test_an_honest_game_holds_and_shows_the_players_texts(verify):
    status, said = verify(changed(), "--fingerprint", f" {SEEN[:8].upper()} {SEEN[8:]}")
    assert status == 0
    assert f"{len(changed()['dice'])} throws and 32 cards" in said
    assert "Zoë: p8KdW2xq" in said


def test_the_manuals_own_lines_verify_it_too():
    manual = {}
    exec(re.search(r"```python\n(import hashlib.*?)```", MANUAL, re.DOTALL)[1], manual)
    record = changed()
    secret = record["fairness"]["secret"]
    seed = manual["seed"](secret, record["fairness"]["texts"])
    assert (manual["fingerprint"](secret), seed) == (SEEN, record["seed"])
    assert [list(manual["throw"](seed, n)) for n in range(len(record["dice"]))] == record["dice"]
    assert manual["shuffle"](seed, "chest", DECKS["chest"]) == record["chest"]
    assert f"`{manual['fingerprint']('pass go')}`" in MANUAL
    assert f"`{manual['seed']('pass go', ['abc', '', 'xyz'])}`" in MANUAL


def put(*path):
    *keys, last, value = path

    def change(record):
        for key in keys:
            record = record[key]
        record[last] = value(record[last]) if callable(value) else value

    return change


@pytest.mark.parametrize(
    ("change", "named"),
    [
        (put("dice", 57, 1, lambda die: die % 6 + 1), "dice[57]: the record has"),
        (put("chance", 15, "no_such_card"), "chance[15]: the record has"),
        (put("chest", lambda cards: [*cards[1:], cards[0]]), "chest[0]: the record has"),
        (put("chest", lambda cards: [*cards, "pay_50"]), "chest: the record lists 17"),
        (put("fairness", "secret", str.upper), "fairness.secret"),
        (put("fairness", "fingerprint", "0" * 64), "fairness.secret"),
        (put("fairness", "texts", 1, "other"), "seed: it does not follow"),
        (put("fairness", "texts", 2, "chosen"), "fairness.texts[2]: the server's own bot"),
        (put("fairness", "texts", lambda texts: [*texts, ""]), "fairness.texts: there are 5"),
        (put("seed", "another"), "seed: it does not follow"),
        (put("seed", ""), "seed: the record has none"),
    ],
)
def test_one_change_fails_and_is_named(verify, change, named):
    status, said = verify(changed(change))
    assert status == 1
    assert said.startswith(f"It does not hold. {named}")


def test_a_record_that_agrees_only_with_itself_fails_against_the_fingerprint_seen(verify):
    other = changed(source=FOLDER / "0.1" / "abandoned-from-a-turn.json")
    assert verify(other)[0] == 0
    assert verify(other, "--fingerprint", SEEN)[0] == verify(other, "--fingerprint", "")[0] == 1


def test_a_record_with_no_fingerprint_is_checked_against_its_seed(verify):
    record = changed(lambda record: record.pop("fairness"))
    status, said = verify(record)
    assert (status, "no fingerprint" in said) == (0, True)
    assert verify(record, "--fingerprint", SEEN)[0] == 1
    assert verify(record | {"seed": "another"})[0] == 1


def test_a_deck_lacks_a_jail_card_that_is_held_from_the_start(verify):
    record = changed(put("chest", lambda cards: [card for card in cards if card != "jail_card"]))
    assert verify(record)[0] == 1
    assert verify(record | {"position": {"players": [{"jail_cards": ["chest"]}]}})[0] == 0


def test_a_file_that_is_no_record_is_neither_true_nor_false(verify):
    status, said = verify(changed(put("fairness", "texts", 0, 7)))
    assert (status, "fairness.texts[0]: expected text" in said) == (2, True)
