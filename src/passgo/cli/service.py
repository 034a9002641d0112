"""`passgo service`"""

import contextlib
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_type_hints

import typer

from passgo.cli.options import backup_folder, data_folder
from passgo.cli.serve import serve
from passgo.cli.terminal import as_text, fail

if TYPE_CHECKING:
    from passgo.service.manager import Manager, State
    from passgo.service.setup import Setup

service = typer.Typer(no_args_is_help=True, help="Have this computer start the server by itself.")

_NOT_RUNNING = 3
_NOT_INSTALLED = "The service is not installed."
#: A longer log is begun again at the next start.
_LONGEST_LOG = 2**20
#: Dropping one of these unasked would open the site, or make its games seem lost.
_LASTING = {
    f"PASSGO_{name}" for name in ("DATA", "DATABASE", "REDIS", "BACKUPS", "PASSWORD", "HOST_KEY")
}


@service.command(
    context_settings={"allow_extra_args": True, "ignore_unknown_options": True},
    options_metavar="[FLAGS OF SERVE]",
)
def install(context: typer.Context) -> None:
    """Start the server now, and whenever this computer starts.

    It keeps the flags of `passgo serve` that you give, and your PASSGO_* variables.
    With none, it keeps those of the last install. The password, and where the games are,
    stay until you give others.
    """
    from passgo.service.manager import ServiceError
    from passgo.service.setup import FORMAT, Setup, own_command, read_setup, replacing, setup_file

    given, file, before = _variables(context), setup_file(), {}
    with contextlib.suppress(ServiceError):
        before = read_setup(file).environment
    kept = {name: value for name, value in before.items() if name in _LASTING or not given}
    variables = {"PASSGO_DATA": str(data_folder(None).absolute())} | kept | given
    variables["PATH"] = os.environ.get("PATH", os.defpath)
    with _manager() as manager:
        log = None if manager.log_command else str(file.with_name("output.log"))
        setup, state = Setup(FORMAT, sys.executable, variables, log), manager.state()
        its_own = state and state.running and before.get("PASSGO_DATA") == str(setup.data)
        if not its_own:
            _check_free(setup.data)
        with replacing(file, setup):
            manager.install([*own_command(), "service", "run", str(file)])
        print("The service is installed. `passgo service status` says whether it runs.")
        if dropped := sorted(before.keys() - variables.keys()):
            print(f"It no longer has {', '.join(map(_flag, dropped))}.")
        _describe(manager, manager.state(), setup)


@service.command()
def status() -> None:
    """Say whether the service runs, and when it starts. Exits with 3 if it does not run."""
    from passgo.service.setup import read_setup, setup_file

    with _manager() as manager:
        state = manager.state()
        if state is None:
            print(_NOT_INSTALLED)
            raise typer.Exit(_NOT_RUNNING)
        setup = read_setup(setup_file())
    if state.running:
        print(f"The service is running{_where(setup)}.")
    else:
        print("The service is not running. `passgo service install` starts it.")
    if not Path(setup.program).exists():
        print(as_text(f"Its program, {setup.program}, is gone. Install the service again."))
    _describe(manager, state, setup)
    raise typer.Exit(0 if state.running else _NOT_RUNNING)


@service.command()
def remove() -> None:
    """Stop the service, and start it no more. The games are kept."""
    from passgo.service.setup import setup_file

    with _manager() as manager:
        if installed := manager.state() is not None:
            manager.remove()
        setup_file().unlink(missing_ok=True)
    print("The service is removed. Your games are kept." if installed else _NOT_INSTALLED)


@service.command(hidden=True)
def run(context: typer.Context, file: Path) -> None:
    """What the system starts."""
    from passgo.service.manager import ServiceError
    from passgo.service.setup import read_setup

    try:
        setup = read_setup(file)
    except ServiceError as error:
        fail(str(error))
    # Others may be able to read the log.
    os.environ.update(setup.environment, PASSGO_HIDE_HOST_LINK="1")
    if setup.log:
        log = Path(setup.log)
        log.touch(0o600)
        mode = "w" if log.stat().st_size > _LONGEST_LOG else "a"
        sys.stdout = sys.stderr = log.open(mode, 1, "utf-8", "backslashreplace")
    command = _serve(context)
    command.invoke(command.make_context("serve", _moved_port(command, setup.data)))


@contextlib.contextmanager
def _manager() -> Iterator["Manager"]:
    from passgo.service import manager_of
    from passgo.service.manager import ServiceError

    if sys.platform != "win32" and os.geteuid() == 0 and os.environ.get("SUDO_UID", "0") != "0":
        fail("run this without sudo, so that the service has your games and not root's")
    try:
        yield manager_of()
    except ServiceError as error:
        fail(str(error))
    except OSError as error:
        fail(f"cannot write {error.filename}: {error.strerror}")


def _serve(context: typer.Context) -> Any:
    group: Any = context.find_root().command
    return group.commands["serve"]


def _variables(context: typer.Context) -> dict[str, str]:
    """The flags and variables that `serve` would have taken, all as variables, once checked."""
    command = _serve(context)
    read = command.make_context("serve", ["--check", *context.args], parent=context.find_root())
    command.invoke(read)
    if read.params["open_browser"]:
        fail("--open is not for a service, which starts when nobody is there")
    variables, kinds = {}, get_type_hints(serve)
    for parameter in command.params:
        if parameter.envvar and read.get_parameter_source(parameter.name).name != "DEFAULT":
            value = read.params[parameter.name]
            # The service starts in another folder.
            if kinds[parameter.name] == Path | None and not _is_off(parameter.name, value):
                value = Path(value).expanduser().absolute()
            variables[parameter.envvar] = " ".join(value) if parameter.multiple else str(value)
    return variables


def _is_off(name: str, value: Path) -> bool:
    return name == "backups" and backup_folder(Path(value), Path()) is None


def _check_free(data: Path) -> None:
    from passgo.server.store import StoreError, sqlite_files
    from passgo.server.store.errors import InUse

    try:
        with sqlite_files.plain_errors():
            data.mkdir(0o700, parents=True, exist_ok=True)
            sqlite_files.lock(data).close()
    except StoreError as error:
        advice = ". Stop that one first, on its host's page." if isinstance(error, InUse) else ""
        fail(f"the service cannot keep games in {data}: {error}{advice}")


def _moved_port(command: Any, data: Path) -> list[str]:
    """Where a double click found its port taken, friends know the one that it took instead."""
    from passgo.server.hosting.files import read_settings
    from passgo.server.store import StoreError

    port = command.make_context("serve", []).params["port"]
    try:
        return [f"--port={read_settings(data).moved.get(port, port)}"]
    except StoreError as error:
        fail(str(error))


def _where(setup: "Setup") -> str:
    from passgo.server.hosting.secret_link import of_running_server
    from passgo.server.store import StoreError

    with contextlib.suppress(StoreError):
        if link := of_running_server(setup.data, setup.environment.get("PASSGO_HOST_KEY")):
            return f", at {link.partition('/host#')[0]}"
    return ", but does not answer yet"


def _flag(variable: str) -> str:
    return "--" + variable.removeprefix("PASSGO_").lower().replace("_", "-")


def _describe(manager: "Manager", state: "State | None", setup: "Setup") -> None:
    lines = [state.starts] if state else []
    lines.append(f"Games are saved in {setup.data}.")
    # Only the names, since a value may be a password.
    if flags := sorted(setup.environment.keys() - {"PATH", "PASSGO_DATA"}):
        lines.append(f"It has {', '.join(map(_flag, flags))}.")
    where = "" if setup.data == data_folder(None) else f' --data "{setup.data}"'
    lines.append(f"For the link to the host's page, run: passgo admin host-link{where}")
    lines.append(f"For its output, and any error, see: {manager.log_command or setup.log}")
    print(*map(as_text, lines), sep="\n")
