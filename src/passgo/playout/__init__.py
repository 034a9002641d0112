"""The game as plain numbers, with fast rules to play it out. It knows nothing of the bots.

Live bots run this code as ordinary Python, and the simulator compiles it with Numba. So what the
simulator calls, here and in the bots, keeps to what Numba takes: numbers, named tuples,
rectangular constant tables, and structs whose lists never grow.
"""
