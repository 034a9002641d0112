"""Whole games between the bots, over flat arrays. With Numba they run as machine code."""
