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

DOWNLOADS = (
    "https://developers.cloudflare.com/cloudflare-one/networks/connectors/cloudflare-tunnel"
    "/downloads/"
)
_INSTALL = {
    "darwin": "Install it with `brew install cloudflared`, or from",
    "win32": "Install it with `winget install --id Cloudflare.cloudflared`, or from",
}
#: Where its installers put it. A running program's PATH does not follow an installation.
INSTALLED_IN = {
    "darwin": ("/opt/homebrew/bin", "/usr/local/bin"),
    "win32": (
        r"%ProgramFiles(x86)%\cloudflared",
        r"%ProgramFiles%\cloudflared",
        r"%LOCALAPPDATA%\Microsoft\WinGet\Links",
    ),
}.get(sys.platform, ())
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
#: It tries again for ever after these, since a new tunnel takes a while to be known everywhere.
_REFUSED = re.compile(r"Register tunnel error from server side.*Unauthorized")
_DELETED = re.compile("tunnel not found", re.IGNORECASE)
_STOPPING = "Initiating graceful shutdown"
_LOG_LINE = re.compile(r"\S+ (DBG|INF|WRN|ERR|FTL) (.*)")
#: It gives up by itself after 15 seconds without an answer.
ADDRESS_SECONDS = 40.0
#: The address gets its DNS record 2 to 6 seconds after the tunnel connects. A resolver that is
#: asked before then remembers the miss for 30 minutes, so asking is no way to find out.
DNS_SECONDS = 15.0
#: How long Cloudflare may go on refusing a tunnel that it has not deleted.
REFUSED_SECONDS = 90.0
_STOP_SECONDS = 3.0
_PR_SET_PDEATHSIG = 1

_Awaited = Literal["address", "dns", "admission"] | None


class TunnelFailed(Exception):
    """Its message is one plain line for the host."""


class TunnelNews(NamedTuple):
    #: `link` comes once, when it is safe to look the address up.
    kind: Literal["granted", "up", "link", "down"]
    #: The link, or why it is down.
    detail: str = ""


def find() -> str:
    """Raises `TunnelFailed`."""
    if program := shutil.which("cloudflared"):
        return program
    advice = _INSTALL.get(sys.platform, "Install it from")
    raise TunnelFailed(f"--share needs cloudflared, which is not on PATH. {advice} {DOWNLOADS}")


def find_even_if_new() -> str | None:
    folders = (*os.get_exec_path(), *map(os.path.expandvars, INSTALLED_IN))
    return shutil.which("cloudflared", path=os.pathsep.join(folders))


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
        if name in _KEPT_VARIABLES or not name.startswith(("TUNNEL_", "PASSGO_"))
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
    output, log = cast("asyncio.StreamReader", process.stdout), _Log()
    while True:
        try:
            async with asyncio.timeout_at(log.deadline):
                line = await output.readline()
        except TimeoutError:
            yield log.time_out()
            continue
        except ValueError:
            # The line was too long to keep.
            continue
        if not line:
            status = await process.wait()
            raise log.failure(f"cloudflared ended with status {status}")
        if news := log.read(line.decode(errors="replace")):
            yield news


class _Log:
    """What one run's log has said, and what it is waiting for."""

    def __init__(self) -> None:
        self._address = self._cause = ""
        self._was_up = self._linked = self._stopping = False
        self._awaited: _Awaited = None
        self.deadline: float | None = None
        self._wait_for("address", ADDRESS_SECONDS)

    def read(self, line: str) -> TunnelNews | None:
        """Raises `TunnelFailed`."""
        logged = _LOG_LINE.match(line)
        if line.strip() and (not logged or logged[1] in ("ERR", "FTL")):
            self._cause = (logged[2] if logged else line).strip()[:300]
        # Ctrl-C reaches it too, and that is no drop.
        self._stopping |= _STOPPING in line
        if not self._address:
            return self._read_address(line)
        if _UP.search(line):
            self._cause, self._was_up = "", True
            self._wait_for(None if self._linked else "dns", DNS_SECONDS)
            return TunnelNews("up")
        if _REFUSED.search(line):
            if self._was_up and _DELETED.search(line):
                raise TunnelFailed("Cloudflare has deleted it, as it does after a time offline")
            if self._awaited != "admission":
                self._wait_for("admission", REFUSED_SECONDS)
        elif _DOWN.search(line) and not self._stopping:
            if self._awaited == "dns":
                self._wait_for(None)
            return TunnelNews("down", self._cause)
        return None

    def time_out(self) -> TunnelNews:
        """Raises `TunnelFailed`, unless the wait was for the DNS record."""
        if self._awaited == "address":
            raise TunnelFailed(f"cloudflared gave no address in {ADDRESS_SECONDS:.0f} s")
        if self._awaited == "admission":
            raise self.failure("Cloudflare goes on refusing it")
        self._linked = True
        self._wait_for(None)
        return TunnelNews("link", self._address)

    def failure(self, what: str) -> TunnelFailed:
        return TunnelFailed(f"{what}: {self._cause}" if self._cause else what)

    def _read_address(self, line: str) -> TunnelNews | None:
        if not (address := _ADDRESS.search(line)):
            return None
        self._address = address[0]
        self._wait_for(None)
        return TunnelNews("granted")

    def _wait_for(self, awaited: _Awaited, seconds: float = 0) -> None:
        self._awaited = awaited
        self.deadline = asyncio.get_running_loop().time() + seconds if awaited else None


async def _end(process: asyncio.subprocess.Process) -> None:
    with contextlib.suppress(ProcessLookupError):
        process.terminate()
        try:
            await asyncio.wait_for(process.communicate(), _STOP_SECONDS)
        except TimeoutError:
            process.kill()
            await process.wait()
