"""The rules again, without their checks. The engine replays these games in the tests."""
