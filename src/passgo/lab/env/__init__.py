"""The game as a PettingZoo environment. docs/api.md describes it."""
