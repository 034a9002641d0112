"""The game as plain numbers, which is all that the bots' judgement sees.

That judgement is written once. Live bots run it as ordinary Python, and the simulator compiles it
with Numba. So the code of `flat`, `heuristic`, `dealing` and most of `learned` keeps to what Numba
takes: numbers, named tuples, rectangular constant tables, and structs whose lists never grow.
"""
