"""The coach: what a player could do, what each move is worth, and why.

Hints, the review and Try again all judge by it, so that they agree.
"""
