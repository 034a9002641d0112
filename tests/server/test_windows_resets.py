"""asyncio's transport for Windows, over a socket that fails as one does there after a reset."""

import asyncio
import errno
import functools
import logging
from asyncio import proactor_events
from unittest import mock

import pytest

from passgo.server import process_setup


@pytest.fixture
def logged(caplog, monkeypatch):
    """The errors that asyncio logs when a server's loop calls `work`."""
    monkeypatch.setattr(logging.getLogger("asyncio"), "filters", [])
    # These would change the tests' own process.
    monkeypatch.setattr(process_setup, "gc", mock.Mock())
    monkeypatch.setattr(process_setup, "_allow_many_sockets", lambda: None)
    monkeypatch.setattr(process_setup.sys, "setswitchinterval", lambda _: None)

    def logged(work):
        async def main():
            loop, done = asyncio.get_running_loop(), asyncio.Event()
            loop.call_soon(work)
            loop.call_soon(lambda: loop.call_soon(done.set))
            await done.wait()

        process_setup.run(main())
        return [type(record.exc_info[1]) for record in caplog.records]

    return logged


def raising(error):
    """Like a socket's method, it adds no frame of its own to the traceback."""
    ended = (never for never in ())
    ended.close()
    return functools.partial(next, map(ended.throw, [error]))


def closing(error):
    def close():
        socket = mock.Mock(shutdown=raising(error))
        loop = asyncio.get_running_loop()
        proactor_events._ProactorBasePipeTransport(loop, socket, asyncio.Protocol()).close()

    return close


@pytest.mark.parametrize("error", [ConnectionResetError, ConnectionAbortedError])
def test_a_reset_at_the_close_is_not_logged(logged, error):
    assert logged(closing(error)) == []


def test_a_reset_before_the_accept_is_not_logged(logged):
    def finish_accept():
        error = OSError(errno.EINVAL, "gone")
        error.winerror = 64
        raise error

    assert logged(finish_accept) == []


def test_another_error_at_the_close_is_logged(logged):
    assert logged(closing(PermissionError)) == [PermissionError]


def test_a_reset_that_our_own_code_lets_through_is_logged(logged):
    def ask_the_database():
        raise ConnectionResetError

    assert logged(ask_the_database) == [ConnectionResetError]
