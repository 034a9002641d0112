import os
from pathlib import Path

import pytest

# As the command does. On a busy machine NumPy's threads make the model many times slower.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# The compiled simulator stays in the checkout, not in the user's cache.
os.environ.setdefault("NUMBA_CACHE_DIR", str(Path(__file__).parents[1] / ".pytest_cache" / "numba"))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """Under CI=true a skip is a failure, so that a missing program cannot hide its tests."""
    report = yield
    if report.skipped and os.environ.get("CI") == "true":
        report.outcome = "failed"
        report.longrepr = f"Skipped under CI=true: {report.longrepr}"
    return report
