"""Turning play-outs, and the code that decides in them, into machine code. This needs Numba."""
