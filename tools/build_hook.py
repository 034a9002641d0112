"""Hatchling's hook: every wheel and install gets a freshly built client."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class ClientHook(BuildHookInterface):  # type: ignore[type-arg]
    def dependencies(self) -> list[str]:
        return list(self._tool("wheels.py")["node_requirements"]())

    def initialize(self, _version: str, _build_data: dict[str, Any]) -> None:
        self._tool("client.py")["run"]("build")

    def _tool(self, name: str) -> dict[str, Any]:
        return runpy.run_path(str(Path(self.root) / "tools" / name))
