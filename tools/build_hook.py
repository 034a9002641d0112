"""Hatchling's hook: every wheel and install gets a freshly built client."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class ClientHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, _version: str, _build_data: dict[str, Any]) -> None:
        runpy.run_path(str(Path(self.root) / "tools" / "client.py"))["run"]("build")
