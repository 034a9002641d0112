"""The stand-in for cloudflared, as a test sees it."""

import json
import sys
import types
from pathlib import Path

import psutil

STAND_IN = Path(__file__).with_name("stand_in_cloudflared.py")


def install_stand_in(folder):
    (folder / "cloudflared").write_text(f'#!/bin/sh\nexec "{sys.executable}" "{STAND_IN}" "$@"\n')
    (folder / "cloudflared").chmod(0o755)


def edge(stand_in, run=0):
    notes = json.loads((stand_in / f"{run}.json").read_text())
    link = f"https://stand-in-{run}.trycloudflare.com"
    return types.SimpleNamespace(url=f"http://127.0.0.1:{notes['port']}", link=link, **notes)


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
