import pytest

from passgo.server.notices import courier, sender
from tests.server.notices.kit import Service


@pytest.fixture(autouse=True)
async def service(monkeypatch):
    """No test here can reach a real service."""
    await (service := Service()).start()
    monkeypatch.setattr(courier, "post", service.in_place_of(courier.post))
    yield service
    await service.stop()


@pytest.fixture
def outdated(monkeypatch):
    """The numbers of the notices that are no longer true. All others are."""
    numbers = set()
    monkeypatch.setattr(sender, "stands", lambda _state, notice: notice.number not in numbers)
    return numbers
