"""`passgo service`, in a temporary home, with nothing on PATH but stand-ins for the managers."""

import json
import os
import plistlib
import shlex
import shutil
import subprocess
import sys
import urllib.request
from pathlib import Path
from xml.etree import ElementTree

import msgspec
import pytest
from typer.testing import CliRunner

from passgo import service
from passgo.cli import app
from passgo.server.hosting import files
from passgo.service import systemd, windows_task
from passgo.service.manager import ServiceError
from passgo.service.setup import own_command, read_setup, setup_file
from tools import servers

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the stand-ins need Linux's paths")

SYSTEMS = ["linux", "darwin", "win32"]
VERIFIER = shutil.which("systemd-analyze")
MANAGER_OF = service.manager_of
ODD_NAMES = ["plain", "my games", "100%h", "O'Brien", 'a"b\\c', "${HOME}$$", "Zoë & <co>", "a\nb"]


class Computer:
    def __init__(self, folder, monkeypatch):
        self.home, self.programs = folder / "Zoë's 100% home", folder / "bin"
        self._file, self._monkeypatch = folder / "state.json", monkeypatch
        self.home.mkdir()
        self.programs.mkdir()
        script = shlex.join([sys.executable, "-IS", f"{Path(__file__).parent}/service_stand_in.py"])
        for name in ("systemctl", "loginctl", "launchctl", "schtasks"):
            (self.programs / name).write_text(f'#!/bin/sh\nexec {script} {name} "$@"\n')
            (self.programs / name).chmod(0o755)
        self._file.write_text('{"enabled": false, "running": false, "starts": 0, "refuses": []}')
        for name in [*os.environ]:
            if name.startswith(("PASSGO_", "XDG_", "SUDO_")):
                monkeypatch.delenv(name)
        for name, value in {
            "HOME": self.home,
            "PATH": self.programs,
            "STAND_IN": self._file,
        }.items():
            monkeypatch.setenv(name, str(value))
        monkeypatch.chdir(self.home)

    def runs(self, system):
        self._monkeypatch.setattr(service, "manager_of", lambda: MANAGER_OF(system))

    @property
    def state(self):
        return json.loads(self._file.read_text())

    def set(self, **state):
        self._file.write_text(json.dumps(self.state | state))

    def service(self, *words, status=0):
        result = CliRunner().invoke(app, ["service", *words], catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.output

    def files(self):
        return {file.name for file in self.home.rglob("*") if file.is_file()} - {"passgo.lock"}


@pytest.fixture
def computer(tmp_path, monkeypatch):
    return Computer(tmp_path, monkeypatch)


@pytest.mark.parametrize("system", SYSTEMS)
def test_it_is_installed_twice_and_removed_twice(computer, system):
    computer.runs(system)
    assert "not installed" in computer.service("status", status=3)
    computer.service("install", "--port", "8001", "--lan")
    made = computer.files()
    assert "no longer has --lan" in computer.service("install", "--port", "8002")
    assert (computer.files(), computer.state["starts"]) == (made, 2)
    assert read_setup(setup_file()).environment["PASSGO_PORT"] == "8002"
    assert "is running" in computer.service("status")
    computer.set(running=False)
    assert "not running" in computer.service("status", status=3)
    computer.service("install")
    assert "is removed" in computer.service("remove")
    assert [computer.state["running"], computer.state["enabled"]] == [False, False]
    assert computer.files() == set()
    assert "not installed" in computer.service("remove")


@pytest.mark.parametrize(
    ("system", "refuses", "said"),
    [
        ("linux", [], "even if nobody logs in"),
        ("linux", ["enable-linger"], "sudo loginctl enable-linger"),
        ("darwin", [], "when you log in"),
        ("win32", [], "even if nobody logs in"),
        ("win32", ["BootTrigger"], "when you log in"),
    ],
)
def test_it_says_truly_when_it_starts(computer, system, refuses, said):
    computer.runs(system)
    computer.set(refuses=refuses)
    assert said in computer.service("install")
    assert said in computer.service("status")


def test_installing_with_no_flags_keeps_the_games_and_the_password(computer, monkeypatch):
    monkeypatch.setenv("PASSGO_PASSWORD", "our own words")
    said = computer.service("install", "--data", "games", "--backups", "off")
    monkeypatch.delenv("PASSGO_PASSWORD")
    said += computer.service("install")
    assert read_setup(setup_file()).environment == {
        "PASSGO_DATA": str(computer.home / "games"),
        "PASSGO_BACKUPS": "off",
        "PASSGO_PASSWORD": "our own words",
        "PATH": str(computer.programs),
    }
    assert "our own words" not in said + systemd.Systemd().file.read_text()
    assert setup_file().stat().st_mode & 0o077 == 0


def test_another_flag_replaces_the_others_but_not_the_games_or_the_password(computer):
    computer.service("install", "--data", "games", "--password", "our own words", "--keep-days=7")
    assert "no longer has --keep-days." in computer.service("install", "--max-rooms=5")
    assert read_setup(setup_file()).environment == {
        "PASSGO_DATA": str(computer.home / "games"),
        "PASSGO_PASSWORD": "our own words",
        "PASSGO_MAX_ROOMS": "5",
        "PATH": str(computer.programs),
    }


def test_the_agents_command_serves_with_the_flags_on_the_port_that_friends_know(computer):
    computer.runs("darwin")
    site = servers.LoopbackServer()
    proxies = ("--trusted-proxy", "10.0.0.1", "--trusted-proxy", "10.0.0.2")
    computer.service("install", "--port=1", "--password=a $b", "--data=my games", *proxies)
    moved = msgspec.structs.replace(files.defaults(), moved={1: site.port})
    files.write_settings(computer.home / "my games", moved)
    command = plistlib.loads(MANAGER_OF("darwin").file.read_bytes())["ProgramArguments"]
    log = Path(read_setup(setup_file()).log)
    site.start = lambda: site._run(
        command, lambda: log.exists() and "Ctrl-C" in log.read_text(), cwd="/"
    )
    with site, urllib.request.urlopen(f"http://127.0.0.1:{site.port}/api/me") as answer:
        assert json.load(answer)["locked"]
        assert f"running, at http://127.0.0.1:{site.port}." in computer.service("status")
    assert "#key=" not in log.read_text()
    assert (computer.home / "my games" / "passgo.sqlite3").exists()


def test_a_bundle_starts_itself_and_is_missed_once_it_has_moved(computer, monkeypatch):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", "/opt/Pass Go/passgo")
    assert own_command() == ["/opt/Pass Go/passgo"]
    computer.service("install")
    assert 'ExecStart="/opt/Pass Go/passgo" "service" "run" ' in systemd.Systemd().file.read_text()
    assert "/opt/Pass Go/passgo, is gone" in computer.service("status")


@pytest.mark.parametrize(
    ("flag", "status"),
    [("--port=many", 2), ("--typo", 2), ("stray", 2), ("--public-url=x", 1), ("--open", 1)],
)
def test_a_wrong_flag_installs_nothing(computer, flag, status):
    assert flag.partition("=")[0] in computer.service("install", flag, status=status)
    assert computer.files() == set()


def test_it_is_not_installed_beside_a_running_server(computer):
    with servers.Node() as node:
        said = computer.service("install", "--data", str(node.data), status=1)
    assert ("Stop that one first" in said, computer.files()) == (True, set())


@pytest.mark.parametrize(
    ("system", "step"), [("linux", "daemon-reload"), ("darwin", "enable"), ("win32", "/Create")]
)
def test_a_refusal_is_told_and_changes_nothing(computer, system, step):
    computer.runs(system)
    computer.set(refuses=[step])
    assert "Access denied" in computer.service("install", status=1)
    assert computer.files() == set()
    computer.set(refuses=[])
    computer.service("install", "--port=8001")
    computer.set(refuses=[step])
    computer.service("install", "--port=8002", status=1)
    assert read_setup(setup_file()).environment["PASSGO_PORT"] == "8001"


def test_a_system_without_a_manager_is_told_so(computer):
    (computer.programs / "systemctl").unlink()
    assert "needs systemctl" in computer.service("install", status=1)
    computer.runs("freebsd14")
    assert "not on freebsd14" in computer.service("install", status=1)
    assert computer.files() == set()


def test_sudo_is_refused_since_root_has_other_games(computer, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    monkeypatch.setenv("SUDO_UID", "1000")
    assert "without sudo" in computer.service("install", status=1)


@pytest.mark.skipif(not VERIFIER, reason="systemd is not installed")
@pytest.mark.parametrize("name", ODD_NAMES)
def test_systemd_accepts_the_unit(tmp_path, name):
    program, file = tmp_path / name / "passgo", tmp_path / "passgo.service"
    program.parent.mkdir()
    program.touch(0o755)
    file.write_text(systemd.unit([str(program), "service", "run", f"/{name}/setup.json"]))
    done = subprocess.run(
        [VERIFIER, "--user", "verify", file],
        env={"HOME": str(tmp_path), "XDG_RUNTIME_DIR": str(tmp_path)},
        capture_output=True,
        text=True,
        check=False,
    )
    assert (done.returncode, done.stderr) == (0, "")


def test_a_unit_escapes_what_systemd_would_fill_in():
    assert 'ExecStart="/a b/5%%h" "$${HOME} \\"\\\\"\n' in systemd.unit(["/a b/5%h", '${HOME} "\\'])


def test_a_windows_task_keeps_its_paths_and_never_times_out():
    program = r"C:\Zoë & <co>\100%\passgo.exe"
    text = windows_task.task([program, "run", r"C:\a b\50%.json"], r"PC\Zoë", at_boot=True)
    task = ElementTree.fromstring(text.encode("utf-16"))
    names = ("Command", "Arguments", "UserId", "LogonType", "ExecutionTimeLimit")
    assert [task.findtext(f".//{{*}}{name}") for name in names] == [
        f'"{program}"',
        r'run "C:\a b\50%.json"',
        r"PC\Zoë",
        "S4U",
        "PT0S",
    ]


def test_a_path_that_windows_would_change_is_refused():
    with pytest.raises(ServiceError, match="%Path%"):
        windows_task.task([r"C:\5%\%Path%\passgo.exe"], "Zoë", at_boot=True)
