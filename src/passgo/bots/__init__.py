"""Bots: they see the public table, and their moves are checked like a person's."""
