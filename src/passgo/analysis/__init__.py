"""Looking back at a game: its replay, its review, and advice on a position."""
