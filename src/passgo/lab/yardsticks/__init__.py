"""Fixed opponents that bots are measured against. Never weaken them."""
