"""Tuning the heuristics and the hagglers on the simulator. docs/model.md has the order."""
