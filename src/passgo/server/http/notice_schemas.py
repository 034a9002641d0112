"""What the routes of notices take and give."""

#: `make types` writes these for the client.
PUBLISHED: tuple[type, ...] = ()
