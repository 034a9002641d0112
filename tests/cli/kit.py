"""Run the `passgo` command as a process."""

import subprocess
import sys

from tools import servers


def passgo(*arguments):
    command = [sys.executable, "-m", "passgo", *map(str, arguments)]
    env = servers.without_settings()
    return subprocess.run(command, capture_output=True, text=True, env=env, timeout=60, check=False)


def complaint(*arguments):
    done = passgo(*arguments)
    assert (done.returncode, done.stdout) == (1, "")
    (line,) = done.stderr.splitlines()
    return line
