"""The rules again, without their checks. The tests replay these games in the engine.

Nothing here decides for a player. A function takes the choice as an argument, or returns what is
left to decide, and the caller asks whoever plays.
"""
