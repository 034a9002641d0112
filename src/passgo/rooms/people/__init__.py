"""Who is in a room, under what name, and who is host."""
