"""What earlier releases wrote still opens, to the same result."""

import json

import pytest

from passgo import read_record
from passgo.analysis.review import review
from passgo.engine.formats.verify import first_difference
from tests.records.kit import FOLDER

RELEASED = sorted(FOLDER.glob("[0-9]*/*.json"))


@pytest.mark.parametrize("path", RELEASED, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_released_record_replays_verifies_and_is_reviewed(path):
    positions = json.loads((FOLDER / f"{path.parent.name}-positions.json").read_bytes())
    record = read_record(path.read_bytes())
    game = record.new_game()
    assert len(list(record.play(game))) == len(record.actions) > 0
    assert game.position() == positions[path.stem]
    assert (first_difference(record) is None) == (path.stem != "during-play")
    assert review(record).points[-1].assets == [p["assets"] for p in game.position()["players"]]
