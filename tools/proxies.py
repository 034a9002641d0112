"""nginx and Caddy on loopback, with the configurations that docs/sharing.md gives."""

import os
import re
import socket
import subprocess
from pathlib import Path

from tools import programs
from tools.servers import LoopbackServer
from tools.showroom import LAN_NAME

_MANUAL = Path(__file__).parents[1] / "docs" / "sharing.md"
_NGINX_FOLDERS = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def documented(language: str) -> str:
    (block,) = re.findall(rf"```{language}\n(.*?)```", _MANUAL.read_text("utf-8"), re.DOTALL)
    return str(block)


class _Proxy(LoopbackServer):
    """It serves `LAN_NAME` over TLS, with a certificate that nobody has signed."""

    def __init__(self, configuration: str, upstream_port: int) -> None:
        super().__init__()
        self.url = f"https://{LAN_NAME}:{self.port}"
        self._configuration = configuration.replace(":8000", f":{upstream_port}")
        key = ("-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes")
        names = ("-subj", f"/CN={LAN_NAME}", "-addext", f"subjectAltName=DNS:{LAN_NAME}")
        files = ("-keyout", "privkey.pem", "-out", "fullchain.pem")
        command = ["openssl", "req", "-x509", *key, *names, *files]
        subprocess.run(command, cwd=self.folder, check=True, capture_output=True)

    def _listening(self) -> bool:
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


class Nginx(_Proxy):
    def start(self) -> None:
        site = (
            self._configuration.replace("listen 443", f"listen 127.0.0.1:{self.port}")
            .replace("/etc/ssl/example.org", str(self.folder))
            .replace("example.org", LAN_NAME)
        )
        folders = "".join(f"{name}_temp_path {name}; " for name in _NGINX_FOLDERS)
        (self.folder / "nginx.conf").write_text(
            "daemon off; master_process off; pid pid; error_log stderr; events {}\n"
            f"http {{ access_log off; {folders}\n{site} }}",
            encoding="utf-8",
        )
        command = [programs.nginx(), "-p", self.folder, "-e", "stderr", "-c", "nginx.conf"]
        self._run(command, self._listening)


class Caddy(_Proxy):
    def start(self) -> None:
        site = self._configuration.replace(
            "example.org {", f"{self.url} {{\nbind 127.0.0.1\ntls fullchain.pem privkey.pem"
        )
        # So that it asks nobody for a certificate, and opens no other port.
        options = "{\nadmin off\nauto_https off\n}\n"
        (self.folder / "Caddyfile").write_text(options + site, encoding="utf-8")
        homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(self.folder))
        command = [programs.caddy(), "run", "--config", "Caddyfile"]
        self._run(command, self._listening, cwd=self.folder, env={**os.environ, **homes})
