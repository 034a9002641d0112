"""Three fixed opponents that bots are measured against. Never weaken them."""
