"""Tournaments: who sits where, the points and the standings, with no I/O."""
