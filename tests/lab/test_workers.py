from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from passgo.lab import workers


@pytest.mark.parametrize(("platform", "size"), [("win32", 61), ("linux", 128)])
def test_a_pool_is_no_larger_than_the_system_allows(monkeypatch, platform, size):
    asked = []

    def pool(count, *_, **__):
        asked.append(count)
        return ThreadPoolExecutor(1)

    monkeypatch.setattr(workers, "sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr(workers, "ProcessPoolExecutor", pool)
    assert list(workers.in_order(abs, range(200), jobs=128)) == list(range(200))
    assert asked == [size]
