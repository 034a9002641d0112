import functools

import pytest

from passgo.server.notices import courier
from passgo.server.notices.sender import Notices
from passgo.server.runtime import hub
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
    told = functools.partial(Notices, stands=lambda _state, notice: notice.number not in numbers)
    monkeypatch.setattr(hub, "Notices", told)
    return numbers
