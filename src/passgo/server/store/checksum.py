"""Checksums of what is stored, since JSON with a changed digit still decodes."""

import hashlib


def checksum(data: bytes, version: int = 0) -> int:
    """Part of the stored format. It is SHA-256 because PostgreSQL can work that out too."""
    return int.from_bytes(hashlib.sha256(data).digest()[:4], signed=True) ^ version


def is_intact(data: object, stored: object, version: object = 0) -> bool:
    """A damaged SQLite row can hold any type in any column."""
    return (
        isinstance(data, bytes) and isinstance(version, int) and checksum(data, version) == stored
    )
