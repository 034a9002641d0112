"""An earlier release's source, to measure beside today's. It needs a full clone."""

import subprocess
from pathlib import Path

#: The last release.
COMMIT = "65e19f9"
ROOT = Path(__file__).parents[1]


def archive(root: Path, commit: str, folder: str) -> bytes:
    """A folder of that commit, as a zip file."""
    command = ["git", "-C", str(root), "archive", "--format=zip", f"{commit}:{folder}"]
    return subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout
