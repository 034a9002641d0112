import pytest

from tests.browser.kit import SEEDED_RANDOM
from tools import programs, showroom


# Not for the whole session: Playwright keeps an event loop running, and other tests need their own.
@pytest.fixture(scope="module")
def browser():
    executable = programs.chromium()
    if not executable:
        pytest.skip("Chromium is not installed")
    # A test's page is too short-lived to repay the optimising compilers.
    with showroom.browser(executable, "--js-flags=--no-opt --no-maglev") as launched:
        yield launched


@pytest.fixture(scope="module")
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

    def open_page(size=(1440, 900), **options):
        viewport = {"width": size[0], "height": size[1]}
        profile = browser.new_context(
            **{"viewport": viewport, "reduced_motion": "reduce"} | options
        )
        profiles.append(profile)
        profile.set_default_timeout(60_000)
        profile.add_init_script(f"({SEEDED_RANDOM})({len(profiles)})")
        profile.on("weberror", lambda error: errors.append(error.error.stack))
        profile.on("console", lambda line: "Content Security" in line.text and errors.append(line))
        return profile.new_page()

    yield open_page
    for profile in profiles:
        profile.close()
    assert errors == []
