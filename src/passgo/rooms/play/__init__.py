"""A game in play: its clocks, its bots and the commands of its players."""
