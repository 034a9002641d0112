"""The rules: no I/O, no clock and no global randomness. `game.Game` is the entry point."""
