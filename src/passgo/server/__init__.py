"""The web server: it carries messages to rooms, and saves what they do."""
