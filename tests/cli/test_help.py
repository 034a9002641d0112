import pytest
from typer.main import get_command
from typer.testing import CliRunner

from passgo.cli import app


@pytest.mark.parametrize("command", get_command(app).commands)
def test_every_command_has_help(command):
    result = CliRunner().invoke(app, [command, "--help"], catch_exceptions=False)
    assert (result.exit_code, f" {command} [OPTIONS]" in result.stdout) == (0, True)
