"""Running the rooms that are awake."""
