"""A bot at a real table: its judgement as the engine's actions, with words and a saved memory."""
