import random
from types import SimpleNamespace

import pytest

from passgo.server.http import identity
from tests.browser.kit import SEEDED_RANDOM
from tools import programs, showroom

_SPARING = (
    # A test's page is too short-lived to repay the optimising compilers.
    "--js-flags=--no-opt --no-maglev --min-semi-space-size=16 --single-threaded-gc",
    # Pages are laid out as ever, but no memory is left for their pixels, which few tests read.
    "--force-gpu-mem-available-mb=1",
    "--disable-gpu",
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2",
)


@pytest.fixture(scope="session")
def chromium():
    return programs.chromium() or pytest.skip("Chromium is not installed")


# Not for the whole session: Playwright keeps an event loop running, and other tests need their own.
@pytest.fixture(scope="package")
def browser(chromium):
    with showroom.browser(chromium, *_SPARING) as launched:
        yield launched


@pytest.fixture(autouse=True)
def _seeded_people(request, monkeypatch):
    """A made-up name and the choice of puzzles follow from a person's cookie."""
    luck = random.Random(request.node.name)
    secrets = SimpleNamespace(token_urlsafe=lambda _: f"{luck.getrandbits(172):043x}")
    monkeypatch.setattr(identity, "secrets", secrets)


@pytest.fixture
def shared_url():
    with showroom.server() as url:
        yield url


@pytest.fixture
def url():
    """A server of the test's own, whose secrets therefore follow from its seed."""
    with showroom.server() as url:
        yield url


@pytest.fixture
def new_page(browser):
    """Each page has its own profile. A script error or a blocked load fails the test."""
    profiles, errors = [], []

    def open_page(size=(1440, 900), *, sound=False, **options):
        viewport = {"width": size[0], "height": size[1]}
        profile = browser.new_context(
            **{"viewport": viewport, "reduced_motion": "reduce"} | options
        )
        profiles.append(profile)
        profile.set_default_timeout(60_000)
        profile.add_init_script(f"({SEEDED_RANDOM})({len(profiles)})")
        if not sound:
            # Even silence keeps a thread busy.
            profile.add_init_script("delete window.AudioContext")
        profile.on("weberror", lambda error: errors.append(error.error.stack))
        profile.on("console", lambda line: "Content Security" in line.text and errors.append(line))
        return profile.new_page()

    yield open_page
    for profile in profiles:
        profile.close()
    assert errors == []
