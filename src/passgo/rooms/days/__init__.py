"""A game over days: orders play for those who are away. docs/over-days.md describes it."""
