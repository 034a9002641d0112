"""A Cloudflare quick tunnel, run by the host's own `cloudflared` and followed by its log."""

import asyncio
import contextlib
import ctypes
import os
import re
import shutil
import signal
import sys
from collections.abc import AsyncIterator, Callable
from typing import Literal, NamedTuple, cast

_DOWNLOADS = (
    "https://developers.cloudflare.com/cloudflare-one/networks/connectors/cloudflare-tunnel"
    "/downloads/"
)
_INSTALL = {
    "darwin": "Install it with `brew install cloudflared`, or from",
    "win32": "Install it with `winget install --id Cloudflare.cloudflared`, or from",
}
#: The empty --config ignores the host's own file, whose rules could publish something else.
_FLAGS = ("tunnel", "--no-autoupdate", "--config=", "--grace-period", "1s")
#: Its other variables could name another tunnel, or change its log.
_KEPT_VARIABLES = ("TUNNEL_TRANSPORT_PROTOCOL", "TUNNEL_EDGE_IP_VERSION")
#: Its errors quote api.trycloudflare.com, from which it gets the address.
_ADDRESS = re.compile(r"https://(?!api\.)[a-z0-9-]+\.trycloudflare\.com(?![\w.-])")
_UP = re.compile(r"Registered tunnel connection|Connection \S+ registered")
_DOWN = re.compile(
    r"Retrying connection|Lost connection|Connection terminated|Serve tunnel error"
    r"|Unregistered tunnel connection"
)
_STOPPING = "Initiating graceful shutdown"
_LOG_LINE = re.compile(r"\S+ (DBG|INF|WRN|ERR|FTL) (.*)")
#: It gives up by itself after 15 seconds without an answer.
ADDRESS_SECONDS = 40.0
_STOP_SECONDS = 3.0
_PR_SET_PDEATHSIG = 1


class TunnelFailed(Exception):
    """Its message is one plain line for the host."""


class TunnelNews(NamedTuple):
    kind: Literal["address", "up", "down"]
    #: The public address, or why it is down.
    detail: str = ""


def find() -> str:
    """Raises `TunnelFailed`."""
    if program := shutil.which("cloudflared"):
        return program
    advice = _INSTALL.get(sys.platform, "Install it from")
    raise TunnelFailed(f"--share needs cloudflared, which is not on PATH. {advice} {_DOWNLOADS}")


@contextlib.asynccontextmanager
async def running(program: str, target: str) -> AsyncIterator[AsyncIterator[TunnelNews]]:
    """Publish `target` for a `with` block. The news ends by raising `TunnelFailed`."""
    try:
        process = await asyncio.create_subprocess_exec(
            program,
            *_FLAGS,
            *("--url", target),
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
            env=_environment(),
            preexec_fn=_dying_with_us(),
        )
    except OSError as error:
        raise TunnelFailed(f"{program} cannot be run: {error.strerror}") from None
    try:
        yield _follow(process)
    finally:
        await _end(process)


def _environment() -> dict[str, str]:
    kept = {
        name: value
        for name, value in os.environ.items()
        if name in _KEPT_VARIABLES or not (name.startswith("TUNNEL_") or name == "PASSGO_PASSWORD")
    }
    # By itself, a quick tunnel never falls back to TCP where a network blocks UDP.
    return {"TUNNEL_TRANSPORT_PROTOCOL": "auto", **kept}


def _dying_with_us() -> Callable[[], object] | None:
    """After a `kill -9`, a tunnel would publish whatever program took its port next."""
    if sys.platform != "linux":
        return None
    prctl = ctypes.CDLL(None).prctl
    return lambda: prctl(_PR_SET_PDEATHSIG, int(signal.SIGKILL))


async def _follow(process: asyncio.subprocess.Process) -> AsyncIterator[TunnelNews]:
    output, cause = cast("asyncio.StreamReader", process.stdout), ""
    deadline: float | None = asyncio.get_running_loop().time() + ADDRESS_SECONDS
    stopping = False
    while line := await _next_line(output, deadline):
        logged = _LOG_LINE.match(line)
        if line.strip() and (not logged or logged[1] in ("ERR", "FTL")):
            cause = (logged[2] if logged else line).strip()[:300]
        # Ctrl-C reaches it too, and that is no drop.
        stopping |= _STOPPING in line
        if deadline and (address := _ADDRESS.search(line)):
            deadline = None
            yield TunnelNews("address", address[0])
        elif _UP.search(line):
            cause = ""
            yield TunnelNews("up")
        elif _DOWN.search(line) and not stopping:
            yield TunnelNews("down", cause)
    status = await process.wait()
    raise TunnelFailed(f"cloudflared ended with status {status}{cause and ': '}{cause}")


async def _next_line(output: asyncio.StreamReader, deadline: float | None) -> str:
    try:
        async with asyncio.timeout_at(deadline):
            return (await output.readline()).decode(errors="replace")
    except TimeoutError:
        raise TunnelFailed(f"cloudflared gave no address in {ADDRESS_SECONDS:.0f} s") from None
    except ValueError:
        # The line was too long to keep.
        return "\n"


async def _end(process: asyncio.subprocess.Process) -> None:
    with contextlib.suppress(ProcessLookupError):
        process.terminate()
        try:
            await asyncio.wait_for(process.communicate(), _STOP_SECONDS)
        except TimeoutError:
            process.kill()
            await process.wait()
