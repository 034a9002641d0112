"""Games as outside data: records, positions and saved games, and the errors in them."""
