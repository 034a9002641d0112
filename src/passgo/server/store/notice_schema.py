"""The tables of notices, which are part of migration 6."""

TABLES: dict[str, tuple[str, ...]] = {}
SQLITE = ""
POSTGRES = ""
