"""Turning the simulator and the bots' judgement into machine code. Only this imports Numba."""
