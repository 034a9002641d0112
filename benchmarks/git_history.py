"""The bots of release 0.1 as players of today's arena, taken from git history when first used.

    passgo arena smartest 'benchmarks.released_bots:Released(level="expert", takes="sets")'

Their own code runs on today's engine. They know none of the later house rules.
"""

import importlib
import io
import re
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from passgo.bots.bot import Choice
from passgo.engine.actions import Action, Reject
from passgo.engine.decisions import Proposal
from passgo.engine.table import Table
from passgo.lab.class_name import find_class, read_arguments
from passgo.lab.players import Contestant, Trusted
from passgo.playout.deed_masks import STREETS, completed, holdings_of, mask_of
from passgo.text.phrase import verbatim

COMMIT = "27a7449"
ROOT = Path(__file__).parents[1]
TAKES = ("all", "sets", "none")

_PACKAGE = "passgo_released_bots"
#: The old imports, and where each leads today.
_MOVED = (
    (r"passgo\.bots\b", _PACKAGE),
    (r"passgo\.engine\.(auction|buildings|rent|trade)\b", r"passgo.engine.rules.\1"),
    (r"passgo\.engine import rulebook\b", "passgo.engine.rules import rulebook"),
)


class NoHistory(Exception):
    """Git, or the release's commit, is missing."""


class Release(NamedTuple):
    bot: Any
    model: Any
    levels: tuple[str, ...]
    personalities: tuple[str, ...]


@cache
def release() -> Release:
    """Raises `NoHistory`."""
    with tempfile.TemporaryDirectory() as folder:
        package = Path(folder, _PACKAGE)
        zipfile.ZipFile(io.BytesIO(archive(ROOT, COMMIT))).extractall(package)
        for path in package.rglob("*.py"):
            source = path.read_text(encoding="utf-8")
            for old, new in _MOVED:
                source = re.sub(old, new, source)
            path.write_text(source, encoding="utf-8")
        # `brain` imports all the rest, so the files are not needed afterwards.
        sys.path.append(folder)
        try:
            brain, model, profiles = (
                importlib.import_module(f"{_PACKAGE}.{name}")
                for name in ("brain", "model", "profiles")
            )
        finally:
            sys.path.remove(folder)
        shipped = model.Model.load(model.SHIPPED)
        return Release(brain.Bot, shipped, tuple(profiles.LEVELS), tuple(profiles.PERSONALITIES))


def archive(root: Path, commit: str, folder: str = "src/passgo/bots") -> bytes:
    """A folder of that commit, as a zip file. Raises `NoHistory`."""
    command = ["git", "-C", str(root), "archive", "--format=zip", f"{commit}:{folder}"]
    try:
        done = subprocess.run(command, capture_output=True, check=False)
    except OSError as error:
        raise NoHistory(f"the released bots need git, which cannot run: {error.strerror}") from None
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip()
        raise NoHistory(
            f"the released bots need commit {commit}, which git cannot find in {root}. Use a full"
            f" clone, or run git fetch --unshallow. ({said})"
        )
    return done.stdout


class Released(Trusted):
    """`takes` says which of a rival's offers and counters it considers.

    That is "all", only "sets" (deals that complete a colour set for both sides), or "none". A rival
    is any player but a released bot with the same `takes`. It makes its own offers to anyone.
    """

    def __init__(
        self, level: str = "expert", personality: str = "balanced", *, takes: str = "all"
    ) -> None:
        old = release()
        for what, given, known in (
            ("level", level, old.levels),
            ("personality", personality, old.personalities),
            ("takes", takes, TAKES),
        ):
            if given not in known:
                raise ValueError(f"{what} must be one of {', '.join(known)}, not {given!r}")
        self._level, self._personality, self._takes = level, personality, takes
        self._seated: dict[int, Contestant] = {}

    def take_seat(self, seat: int, seed: str, names: Sequence[str]) -> Contestant:
        old = release()
        bot = old.bot(seat, self._level, self._personality, seed=seed, model=old.model)
        peers = {at for at, name in enumerate(names) if _takes_of(name) == self._takes}
        return _Seated(bot, self._takes, peers)

    def decide(self, table: Table, seat: int) -> Action:
        """For one game outside the arena, where every other seat is a rival."""
        if seat not in self._seated:
            self._seated[seat] = self.take_seat(seat, "", ())
        return self._seated[seat].decide(table).action


@cache
def _takes_of(name: str) -> str | None:
    """None for a player that is no released bot."""
    if not name.startswith(f"{__name__}:") or find_class(name) is not Released:
        return None
    return str(read_arguments(name)[1].get("takes", "all"))


class _Seated:
    _WHY = verbatim("Release 0.1 chose this.")

    def __init__(self, bot: Any, takes: str, peers: set[int]) -> None:
        self._bot, self._takes, self._peers = bot, takes, peers

    def decide(self, table: Table) -> Choice:
        offer = table.stack[-1]
        if type(offer) is Proposal and not self._considers(table, offer):
            reject = Reject(offer.seat)
            self._bot.recall(table, reject)
            return Choice(reject, verbatim("It takes no such deal from this player."))
        return Choice(self._bot.decide(table).action, self._WHY)

    def _considers(self, table: Table, offer: Proposal) -> bool:
        if self._takes == "all" or offer.maker in self._peers:
            return True
        return self._takes == "sets" and is_set_for_set(table, offer)


def is_set_for_set(table: Table, offer: Proposal) -> bool:
    held = holdings_of(table).held
    give, take = mask_of(offer.give.deeds), mask_of(offer.take.deeds)
    makers, takers = (
        completed(held[offer.maker], take, give),
        completed(held[offer.seat], give, take),
    )
    return bool(makers & STREETS and takers & STREETS)
