"""Copies of the whole database: making them, checking them, and restoring from them."""
