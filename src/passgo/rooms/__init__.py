"""A room as a pure machine: no I/O, and time is an argument."""
