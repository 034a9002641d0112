"""What the routes of puzzles take and give."""

#: `make types` writes these for the client.
PUBLISHED: tuple[type, ...] = ()
