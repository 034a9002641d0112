"""Real servers on loopback, for tests and benchmarks. Each ends with its `with` block."""

import contextlib
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, Self

import psutil

from tools import programs

_START_SECONDS = 60


def free_port() -> int:
    """Below the ports that the system hands out, one of which could be taken before it is used."""
    while True:
        port = 12_000 + secrets.randbelow(20_000)
        with contextlib.suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


class LoopbackServer:
    def __init__(self) -> None:
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="passgo-"))
        self.process: psutil.Popen

    def __enter__(self) -> Self:
        try:
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_error: object) -> None:
        if hasattr(self, "process"):
            self.kill()
        shutil.rmtree(self.folder, ignore_errors=True)

    def start(self) -> None:
        raise NotImplementedError

    def kill(self) -> None:
        with contextlib.suppress(psutil.NoSuchProcess):
            self.process.kill()
        self.process.wait()

    def printed(self) -> str:
        return (self.folder / "output").read_text(encoding="utf-8", errors="replace")

    def _unprivileged(self) -> dict[str, Any]:
        """Arguments for starting a program that refuses to run as root."""
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            shutil.chown(self.folder, "nobody")
            return {"cwd": self.folder, "user": "nobody"}
        return {"cwd": self.folder}

    def _run(self, command: list[Any], ready: Callable[[], bool], **keys: Any) -> None:
        with (self.folder / "output").open("wb") as output:
            self.process = psutil.Popen(
                command, stdin=subprocess.DEVNULL, stdout=output, stderr=output, **keys
            )
        give_up = time.monotonic() + _START_SECONDS
        while not ready():
            if self.process.poll() is not None or time.monotonic() > give_up:
                raise RuntimeError(f"{command[0]} did not start:\n{self.printed()}")
            time.sleep(0.02)


class Postgres(LoopbackServer):
    def __init__(self, *, fsync: bool = True) -> None:
        """Without `fsync` it is quicker, and still survives all but a crash of the machine."""
        super().__init__()
        self._fsync = fsync
        self.url = f"postgresql://passgo@127.0.0.1:{self.port}/postgres"
        self._programs = Path(programs.postgres() or "postgres").parent
        self._as_user = self._unprivileged()
        self._call("initdb", "-U", "passgo", "--auth=trust", "--no-locale", "--no-sync")

    def _call(self, program: str, *arguments: str, check: bool = True) -> None:
        command = [str(self._programs / program), "-D", "data", *arguments]
        subprocess.run(command, check=check, capture_output=True, **self._as_user)

    def start(self) -> None:
        command = [self._programs / "postgres", "-D", "data", "-h", "127.0.0.1", "-k", ""]
        self._run(
            [*command, "-p", str(self.port), f"--fsync={self._fsync}"],
            lambda: "ready to accept connections" in self.printed(),
            **self._as_user,
        )

    def execute(self, sql: str) -> None:
        subprocess.run([self._programs / "psql", "-Xqc", sql, self.url], check=True)

    def kill(self) -> None:
        """As a crash does: with no checkpoint, so that the next start must recover."""
        self._call("pg_ctl", "stop", "--mode=immediate", check=False)
        self.process.wait()


class PgBouncer(LoopbackServer):
    """In front of every database of a `Postgres`, with its defaults but for these settings."""

    def __init__(self, postgres: Postgres, **settings: object) -> None:
        super().__init__()
        own = {
            "listen_addr": "127.0.0.1",
            "listen_port": self.port,
            "unix_socket_dir": "",
            "auth_type": "any",
        }
        lines = [
            "[databases]",
            f"* = host=127.0.0.1 port={postgres.port} user=passgo",
            "[pgbouncer]",
            *(f"{name} = {value}" for name, value in (own | settings).items()),
        ]
        (self.folder / "pgbouncer.ini").write_text("\n".join(lines), encoding="utf-8")

    def url(self, database: str) -> str:
        return f"postgresql://passgo@127.0.0.1:{self.port}/{database}"

    def start(self) -> None:
        self._run(
            [programs.pgbouncer(), "pgbouncer.ini"],
            lambda: "process up" in self.printed(),
            **self._unprivileged(),
        )


class Redis(LoopbackServer):
    def __init__(self, *flags: str) -> None:
        super().__init__()
        self.url = f"redis://127.0.0.1:{self.port}"
        self._flags = flags

    def start(self) -> None:
        command = [programs.redis(), "--bind", "127.0.0.1", "--port", str(self.port)]
        self._run(
            [*command, "--save", "", *self._flags],
            lambda: "ready to accept connections" in self.printed().lower(),
            cwd=self.folder,
        )


class Node(LoopbackServer):
    """`passgo serve`, on the same port and data each time that it starts."""

    #: What Python is told to run.
    program: tuple[str, ...] = ("-m", "passgo")

    def __init__(self, *flags: str, environment: Mapping[str, str] | None = None) -> None:
        super().__init__()
        self.url = f"http://127.0.0.1:{self.port}"
        self.data = self.folder / "data"
        self._flags = flags
        self._environment = environment or {}

    def start(self) -> None:
        own = {"PASSGO_PORT": str(self.port), "PASSGO_DATA": str(self.data), **self._environment}
        self._run(
            [sys.executable, *self.program, "serve", *self._flags],
            lambda: "Ctrl-C" in self.printed(),
            env=without_settings() | own,
        )


def without_settings() -> dict[str, str]:
    """This process's environment, less any of a developer's own settings for Pass Go."""
    return {name: value for name, value in os.environ.items() if not name.startswith("PASSGO_")}
