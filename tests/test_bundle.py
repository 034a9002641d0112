"""What goes into the download. Building one is too slow for here: `tools/smoke.py` tries it."""

import os
import platform
import subprocess
import sys
from pathlib import Path

import pytest

from tools.bundle import __main__ as bundle
from tools.bundle import contents, licences


def test_it_has_what_serving_needs_and_no_other_extra_or_check():
    wanted, left_out = contents.libraries(), set(contents.left_out())
    assert {"aiohttp", "multidict", "numpy", "safetensors", "cryptography", "tzdata"} <= wanted
    assert {"numba", "asyncpg", "redis", "pytest", "readline"} <= left_out
    assert left_out.isdisjoint(contents.modules())
    assert {"passgo.analysis.worker_answers", "passgo.cli", "fractions"} <= {*contents.modules()}
    files = {Path(file).name for file, _ in contents.data_files()}
    assert {"smartest.safetensors", "board.json", "de.json"} <= files


def test_every_library_has_its_licence():
    for name in contents.libraries():
        assert "licen" in (text := licences.of_library(name).lower()) or "copyright" in text, name


@pytest.mark.parametrize(("system", "machine"), [("freebsd14", "amd64"), ("linux", "armv7l")])
def test_it_is_not_built_for_an_unsupported_system(monkeypatch, system, machine):
    monkeypatch.setattr(sys, "platform", system)
    monkeypatch.setattr(platform, "machine", lambda: machine)
    with pytest.raises(SystemExit, match="use `make run`"):
        bundle.target()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux's download has the script")
@pytest.mark.parametrize(
    ("machine", "bits", "libc", "said"),
    [
        ("aarch64", 64, "echo glibc 2.35", "started with a b"),
        ("aarch64", 64, "echo glibc 2.100", "started with a b"),
        (
            "aarch64",
            64,
            "echo glibc 2.9",
            "needs glibc 2.35 or newer, and this system has glibc 2.9",
        ),
        ("aarch64", 64, "exit 1", "needs glibc, which this system lacks"),
        ("aarch64", 32, "echo glibc 2.36", "this one is 32-bit"),
        ("armv7l", 32, "echo glibc 2.36", "this is Linux on armv7l"),
    ],
)
def test_an_unsupported_linux_is_told_why(tmp_path, machine, bits, libc, said):
    folder = tmp_path / "Pass Go"
    folder.mkdir()
    scripts = {
        "passgo": 'echo started with "$1"',
        "uname": f'[ "$1" = -s ] && echo Linux || echo {machine}',
        "getconf": f'if [ "$1" = LONG_BIT ]; then echo {bits}; else {libc}; fi',
    }
    for name, script in scripts.items():
        (folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / name).chmod(0o755)
    start = bundle.fill_in("start.sh", folder, {"MACHINE": "aarch64", "GLIBC": "2.35"})
    path = f"{folder}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        ["/bin/sh", start, "a b"], env={"PATH": path}, capture_output=True, text=True, check=False
    )
    assert (said in done.stdout + done.stderr, done.returncode) == (True, "started" not in said)
