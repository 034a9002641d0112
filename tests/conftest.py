import functools
import gc
import multiprocessing
import os
import sys
from pathlib import Path

import pytest
import typer.testing

from passgo.server.jobs import worker

# As the command does. On a busy machine NumPy's threads make the model many times slower.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# The compiled simulator stays in the checkout, not in the user's cache.
os.environ.setdefault("NUMBA_CACHE_DIR", str(Path(__file__).parents[1] / ".pytest_cache" / "numba"))
# Typer would build every command anew for each of the tests' hundreds of calls.
typer.testing._get_command = functools.cache(typer.testing._get_command)


def pytest_collection_finish():
    """The collector need not go through all the tests and their modules again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session", autouse=True)
def _quick_workers():
    """Hundreds of sites start a worker. Servers in their own process start theirs as usual."""
    if sys.platform == "linux":
        modules = ["passgo.analysis.worker_answers", "passgo.server.jobs.tasks", worker.__name__]
        multiprocessing.set_forkserver_preload(modules)
        worker.START_METHOD = "forkserver"


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """Under CI=true a skip is a failure, so that a missing program cannot hide its tests."""
    report = yield
    if report.skipped and os.environ.get("CI") == "true":
        report.outcome = "failed"
        report.longrepr = f"Skipped under CI=true: {report.longrepr}"
    return report
