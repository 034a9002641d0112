"""Puzzles: their file, and mining them from bots' games. docs/puzzles.md describes both."""
