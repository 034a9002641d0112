"""A desktop on which Pass Go is started with a double click, with a script for a browser."""

import subprocess
import sys
import time

from tools import servers

LAUNCH = [sys.executable, "-c", "from passgo.cli.launch import main; main()"]


class Desktop:
    def __init__(self, folder):
        self.folder, self.port, self.started = folder, servers.free_port(), []
        self.data, browser = folder / "share" / "passgo", folder / "browser"
        browser.write_text(f'#!/bin/sh\necho "$1" >> "{folder}/opened"\n')
        browser.chmod(0o755)
        (folder / "opened").touch()
        (folder / "program").mkdir()
        self.environment = servers.without_settings() | {
            "BROWSER": str(browser),
            "XDG_DATA_HOME": str(folder / "share"),
            "PASSGO_PORT": str(self.port),
        }

    def launch(self, *arguments):
        process = subprocess.Popen(
            [*LAUNCH, *arguments],
            cwd=self.folder / "program",
            env=self.environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        self.started.append(process)
        return process

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        for process in self.started:
            process.kill()
            process.wait()
            process.stdout.close()

    def opened(self):
        return (self.folder / "opened").read_text().split()

    def wait_for_browser(self, count=1):
        """The link that it was given that time."""
        give_up = time.monotonic() + 90
        while len(self.opened()) < count:
            assert time.monotonic() < give_up, "no browser was opened"
            time.sleep(0.02)
        return self.opened()[count - 1]
