"""Compose gives a container only the variables that its file names."""

import json
import os
import re
import subprocess
import urllib.request
from pathlib import Path

import pytest
import typer.main

from passgo.cli import app
from tools import servers

ROOT = Path(__file__).parent.parent
SINGLE, CLUSTER = ((ROOT / f"compose{kind}.yaml").read_text() for kind in ("", ".cluster"))
#: The image relies on these as they are.
FIXED = {"HOST", "DATA", "LAN", "SHARE", "OPEN", "HIDE_HOST_LINK"}


@pytest.mark.parametrize(
    ("compose", "unused"),
    [(SINGLE, {"DATABASE", "REDIS", "LEASE_SECONDS"}), (CLUSTER, {"PORT"})],
    ids=["single", "cluster"],
)
def test_every_setting_of_the_server_is_set_or_passed_on(compose, unused):
    serve = typer.main.get_command(app).commands["serve"]
    settings = {one.envvar.removeprefix("PASSGO_") for one in serve.params if one.envvar}
    assert set(re.findall(r"^ +PASSGO_(\w+):", compose, re.MULTILINE)) == settings - FIXED - unused
    assert "    PASSGO_PASSWORD:\n" in compose


@pytest.mark.parametrize("password", ["", "pa$$word"])
def test_a_setting_that_is_left_empty_is_not_set(password):
    names = set(re.findall(r"(PASSGO_\w+):$", SINGLE + CLUSTER, re.MULTILINE)) - {"PASSGO_PORT"}
    with (
        servers.Node(environment=dict.fromkeys(names, "") | {"PASSGO_PASSWORD": password}) as node,
        urllib.request.urlopen(f"{node.url}/api/me") as answer,
    ):
        assert json.load(answer)["locked"] == bool(password)


def test_the_two_files_share_no_volume():
    single, cluster = (set(text.rpartition("\nvolumes:")[2].split()) for text in (SINGLE, CLUSTER))
    assert (single, cluster) == ({"data:"}, {"games:", "backups:", "certificates:"})


@pytest.mark.skipif(os.name == "nt", reason="it needs sh")
@pytest.mark.parametrize(
    ("password", "said"), [("", "serve\n"), ("secret", "COMPOSE_FILE=compose.cluster.yaml")]
)
def test_a_clusters_folder_does_not_start_an_empty_site(tmp_path, password, said):
    script = " ".join(re.search(r"- >-\n((?: {8}.*\n)+)", SINGLE)[1].split())
    (tmp_path / "passgo").write_text('#!/bin/sh\necho "$@"\n')
    (tmp_path / "passgo").chmod(0o755)
    variables = {"PATH": str(tmp_path), "POSTGRES_PASSWORD": password}
    done = subprocess.run(
        ["/bin/sh", "-c", script], env=variables, capture_output=True, text=True, check=False
    )
    assert (said in done.stdout + done.stderr, bool(done.stdout)) == (True, not password)
