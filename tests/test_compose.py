"""Compose gives a container only the variables that compose.yaml names."""

import json
import re
import urllib.request
from pathlib import Path

import pytest
import typer.main

from passgo.cli import app
from tools import servers

COMPOSE = (Path(__file__).parent.parent / "compose.yaml").read_text()
#: Caddy and the image rely on these as they are.
FIXED = {"PASSGO_HOST", "PASSGO_PORT", "PASSGO_DATA", "PASSGO_LAN", "PASSGO_SHARE"}


def test_every_setting_of_the_server_is_set_or_passed_on():
    serve = typer.main.get_command(app).commands["serve"]
    settings = {parameter.envvar for parameter in serve.params if parameter.envvar}
    assert set(re.findall(r"^ +(PASSGO_\w+):", COMPOSE, re.MULTILINE)) == settings - FIXED
    assert "\n    PASSGO_PASSWORD:\n" in COMPOSE


@pytest.mark.parametrize("password", ["", "pa$$word"])
def test_a_setting_that_is_left_empty_is_not_set(password):
    environment = dict.fromkeys(re.findall(r"(PASSGO_\w+):$", COMPOSE, re.MULTILINE), "")
    with (
        servers.Node(environment=environment | {"PASSGO_PASSWORD": password}) as node,
        urllib.request.urlopen(f"{node.url}/api/me") as answer,
    ):
        assert json.load(answer)["locked"] == bool(password)
