"""Restoring what belongs to people: who is who, who is shut out, and their results."""

import secrets
import sqlite3
from collections import Counter
from collections.abc import Iterable
from typing import Any

from passgo.rooms.people.names import generated_name, hashed
from passgo.server.backups.salvage import Proven, Salvage
from passgo.server.store import careers, schema
from passgo.server.store.row_seals import AccessRows

_IDENTITIES = {"devices", "links", "forgotten"}
_KNOWN = (
    "SELECT person FROM people UNION SELECT person FROM careers UNION SELECT person FROM places"
    " EXCEPT SELECT person FROM forgotten EXCEPT SELECT person FROM bans"
)
_NOTHING = Proven([], complete=False)


def insert(db: sqlite3.Connection, table: str, rows: Iterable[Any]) -> None:
    """Of two rows with one key, the first is kept."""
    columns = schema.TABLES[table]
    marks = ", ".join("?" * len(columns))
    db.executemany(f"INSERT OR IGNORE INTO {table} ({', '.join(columns)}) VALUES ({marks})", rows)


def _proven(source: Salvage | None, table: str) -> Proven:
    return source.proven(table) if source else _NOTHING


def has_gone_back(
    damaged: Salvage | None, backup: Salvage | None, spare: AccessRows | None
) -> bool:
    """Whether the damaged file is an earlier state of itself, however sound its pages are."""
    own = damaged.tally() if damaged else None
    later = [backup.tally() if backup else None, spare[:2] if spare else None]
    return bool(own and any(site == own[0] and n > own[1] for site, n in filter(None, later)))


def restore_access(
    new: sqlite3.Connection,
    damaged: Salvage | None,
    backup: Salvage | None,
    spare: AccessRows | None,
) -> set[str]:
    """Returns the tables whose latest changes may be lost."""
    now = {table: _proven(damaged, table) for table in schema.ACCESS_TABLES}
    doubtful = {table for table in now if not now[table].complete}
    own, backed_up = damaged and damaged.tally(), backup and backup.tally()
    if has_gone_back(damaged, backup, None):
        doubtful = set(now)
    tallies = [tally for tally in (own, backed_up) if tally]
    # It must be this site's, and no older than anything else that can be believed.
    if spare and (not tallies or any(site == spare.site for site, _ in tallies)):
        believed = [tally for tally in (None if doubtful else own, backed_up) if tally]
        if all(spare.changes >= changes for _, changes in believed):
            now = {table: Proven(rows, complete=True) for table, rows in spare.tables.items()}
            doubtful, tallies = set(), [(spare.site, spare.changes)]
    for table, (rows, _) in now.items():
        insert(new, table, [*rows, *(_proven(backup, table).rows if table in doubtful else ())])
    if tallies:
        site, changes = max(tallies, key=lambda tally: tally[1])
        new.execute("UPDATE access_tally SET site = ?, changes = ?", (site, changes))
    if damaged and "bans" in doubtful:
        insert(new, "bans", [(key, key, generated_name(key), 0.0) for key in damaged.keys("bans")])
    if "bans" not in doubtful:
        for source in filter(None, (damaged, backup)):
            proofs = "SELECT * FROM unlocked WHERE typeof(device) || typeof(proof) = 'texttext'"
            insert(new, "unlocked", source.db.execute(proofs))
    return doubtful


def fail_closed(
    new: sqlite3.Connection, damaged: Salvage | None, backup: Salvage | None, doubtful: set[str]
) -> list[str]:
    """Undo all that a lost revocation might have undone. Returns what the host must redo."""
    redo = []
    if doubtful & _IDENTITIES:
        redo.append(
            "Revocations may be lost, so no identity link works any more, and every browser that"
            " had made or used one is signed out. Anyone who had deleted their data must do so"
            " again."
        )
        no_trace = damaged and not (backup or "devices" in damaged.sound or damaged.keys("devices"))
        if no_trace:
            redo.append("Nothing shows who had a link, so everyone is signed out.")
        redo += _sign_out_linked_browsers(new, damaged, everyone=bool(no_trace))
    if "bans" in doubtful:
        redo.append(
            "Bans may be lost, so every browser must give any password again. Before you start the"
            " server, see passgo admin bans, and ban again whoever is missing."
        )
    if "deleted" in doubtful:
        redo.append("Rooms that you had deleted may be back. See passgo admin rooms.")
    return redo


def _sign_out_linked_browsers(
    new: sqlite3.Connection, damaged: Salvage | None, *, everyone: bool
) -> list[str]:
    """Whoever loses a browser gets a new link, which the host can hand to the right person."""
    linked = "SELECT person FROM devices WHERE person <> own UNION SELECT person FROM links"
    persons = {person for (person,) in new.execute(_KNOWN if everyone else linked)}
    new.execute("DELETE FROM links")
    # The first browser too, since it may be the one that was revoked.
    insert(new, "devices", [(person, person, person) for person in persons])
    strangers = [(secrets.token_hex(32), person) for person in persons]
    new.executemany("UPDATE devices SET own = ? WHERE own = ?", strangers)
    new.execute("UPDATE devices SET person = own")
    # A device whose row is lost would be the person of its own hash, who may have revoked it.
    unknown = {person for (person,) in new.execute("SELECT person FROM forgotten")}
    unknown |= damaged.keys("devices") if damaged else set()
    unknown -= {device for (device,) in new.execute("SELECT device FROM devices")}
    insert(new, "devices", [(device, *[secrets.token_hex(32)] * 2) for device in unknown])
    names, lines = dict(new.execute("SELECT person, name FROM people")), []
    for person in sorted((persons | unknown) & {person for (person,) in new.execute(_KNOWN)}):
        key, name = secrets.token_urlsafe(24), names.get(person) or generated_name(person)
        insert(new, "links", [(person, hashed(key))])
        lines.append(f"Send {name} this new link, after the site's address: /me#key={key}")
    return lines


def restore_names(new: sqlite3.Connection, damaged: Salvage | None, backup: Salvage | None) -> bool:
    """True if none can be lost."""
    names, complete = _proven(damaged, "people")
    insert(new, "people", [*names, *_proven(backup, "people").rows])
    return complete


def restore_results(
    new: sqlite3.Connection, damaged: Salvage | None, backup: Salvage | None
) -> bool:
    """Call once the rooms are in. True if none can be lost."""
    (games, all_games), (results, all_results) = (_proven(damaged, t) for t in ("games", "results"))
    old_games, old_results = (_proven(backup, table).rows for table in ("games", "results"))
    complete = all_games and all_results
    if not complete:
        # A rating builds on the one before, so all that can be are counted again, in order.
        again = {code for (code,) in new.execute("SELECT code FROM outbox")}
        old = {game[0] for game in old_games}
        games = [game for game in games if game[0] not in old and game[1] not in again]
    kept = {game[0] for game in games}
    results = [row for row in results if row[0] in kept]
    results += [row for row in old_results if row[0] not in kept]
    insert(new, "games", [*games, *old_games])
    insert(new, "results", _numbered(results, dict(new.execute("SELECT id, date FROM games"))))
    for sql in careers.REBUILDING:
        new.execute(sql)
    return complete


def _numbered(results: list[Any], dates: dict[str, float]) -> Iterable[Any]:
    """With each person's games numbered from 1 again, in case some are missing."""
    at, counts = schema.TABLES["results"].index("number"), Counter[str]()
    for row in sorted(results, key=lambda row: (row[at] or 0, dates[row[0]])):
        person = row[at - 1]
        counts[person] += 1
        yield (*row[:at], counts[person] if person else None, *row[at + 1 :])
