"""Where the simulator's machine code is kept."""

import os
import time

import numba
import pytest

from passgo.playout.compiled.cache import cache_folder, digest_of
from passgo.playout.compiled.compiling import Compiler

DAY = 24 * 3600


def used(folder, days_ago):
    folder.mkdir(exist_ok=True)
    (folder / "code.nbc").touch()
    os.utime(folder, (time.time() - days_ago * DAY,) * 2)
    return folder


def test_folders_unused_for_a_month_are_removed_and_nothing_else_is(tmp_path):
    own = used(cache_folder(tmp_path, "0" * 16), 90)
    recent = used(tmp_path / f"simulator-{'a' * 16}", 29)
    foreign = used(tmp_path / "simulator-notes", 90)
    used(tmp_path / f"simulator-{'b' * 16}", 31)
    assert cache_folder(tmp_path, "0" * 16) == own
    assert {file.parent for file in tmp_path.glob("*/code.nbc")} == {own, recent, foreign}


@pytest.mark.parametrize("file", ["engine/board.json", "playout/moves.py", "bots/policy.py"])
def test_all_that_is_compiled_in_counts_as_source(tmp_path, file):
    (tmp_path / file).parent.mkdir()
    digests = set()
    for rent in (2, 4):
        (tmp_path / file).write_text(f"[{rent}]")
        digests.add(digest_of(tmp_path))
    assert len(digests) == 2


def test_with_no_folder_to_write_to_the_code_is_kept_nowhere(tmp_path, monkeypatch):
    def twice(number):
        return 2 * number

    (tmp_path / "a file").touch()
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path / "a file"))
    kernel = Compiler().kernel(twice)
    assert kernel(21) == 42
    assert kernel.stats.cache_path is None
