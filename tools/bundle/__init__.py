"""The download: a folder that runs with no Python or Node, and an archive of it."""
