"""The tables of puzzles, which are part of migration 6."""

TABLES: dict[str, tuple[str, ...]] = {}
SQLITE = ""
POSTGRES = "SELECT 1;"
