"""The standings of an event, and of a season's runs."""

import hashlib
import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from passgo.tournaments.points import places, scores
from passgo.tournaments.state import Tournament


@dataclass
class Standing:
    """Points, wins and assets leave out the final."""

    player: int
    by_round: list[Fraction | None]
    place: int = 0
    wins: int = 0
    assets: int = 0
    final_place: int | None = None
    came: bool = False
    corrected: bool = False
    #: Their place in each game before the final that they came to.
    table_places: list[int] = field(default_factory=list)

    @property
    def points(self) -> Fraction:
        return sum(filter(None, self.by_round), Fraction(0))


def standings(event: Tournament) -> list[Standing]:
    """First place first. Whoever was removed is left out."""
    rounds = sum(not each.final for each in event.rounds)
    rows = {key: Standing(key, [None] * rounds) for key in event.players}
    for number, played in enumerate(event.rounds):
        for table in played.tables:
            result = table.result or []
            for player, seat, score in zip(table.players, result, scores(result), strict=False):
                row = rows[player]
                row.came |= seat.came
                row.corrected |= table.correction is not None
                if played.final:
                    # The bot that played for someone who never came wins them no title.
                    row.final_place = score.place + (0 if seat.came else len(result))
                else:
                    row.by_round[number] = score.points
                    row.wins += score.won
                    row.assets += score.assets
                    row.table_places += [score.place] * seat.came
    kept = [row for key, row in rows.items() if event.players[key].status != "removed"]
    # Equal fractions make equal floats, which are much quicker to sort.
    keys = [(r.final_place or math.inf, -float(r.points), -r.wins, -r.assets) for r in kept]
    for row, place in zip(kept, places(keys), strict=True):
        row.place, row.final_place = place, row.final_place and place
    return sorted(kept, key=lambda row: _order(event, row)) if event.rounds else kept


def _order(event: Tournament, row: Standing) -> tuple[int, bool, float, bytes]:
    """The final takes the first rows. Among equals: who came, who lasted longer, and the lot."""
    usual_place = sum(row.table_places) / (len(row.table_places) or 1)
    lot = hashlib.sha256(f"{event.seed}:{row.player}".encode()).digest()
    return row.place, not row.came, usual_place, lot


@dataclass
class SeasonRow:
    person: str
    name: str
    by_run: list[Fraction | None]
    place: int = 0
    titles: int = 0
    wins: int = 0

    @property
    def points(self) -> Fraction:
        return sum(filter(None, self.by_run), Fraction(0))


def season(runs: Sequence[Tournament]) -> list[SeasonRow]:
    """By points, and then by runs and games won. Each has the name of their latest run."""
    rows: dict[str, SeasonRow] = {}
    for number, event in enumerate(runs):
        for standing in standings(event):
            player = event.players[standing.player]
            if player.person and standing.came:
                row = rows.setdefault(
                    player.person, SeasonRow(player.person, "", [None] * len(runs))
                )
                row.name, row.by_run[number] = player.name, standing.points
                row.titles += event.phase == "over" and standing.place == 1
                row.wins += standing.wins
    keys = [(-row.points, -row.titles, -row.wins) for row in rows.values()]
    for row, place in zip(rows.values(), places(keys), strict=True):
        row.place = place
    return sorted(rows.values(), key=lambda row: row.place)
