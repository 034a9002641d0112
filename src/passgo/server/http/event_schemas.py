"""What the routes of events take and give."""

#: `make types` writes these for the client.
PUBLISHED: tuple[type, ...] = ()
