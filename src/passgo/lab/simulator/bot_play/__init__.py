"""The loop of a simulated game: it asks the bots, and plays their choices by the fast rules."""
