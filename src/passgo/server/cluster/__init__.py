"""Several nodes as one site: a socket on any of them reaches a room on any other."""
