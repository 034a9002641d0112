"""Standing orders: what a player has told the room to do for them."""
