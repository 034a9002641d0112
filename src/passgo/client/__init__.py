"""Programs that connect to a server: `passgo join` and `passgo load`."""
