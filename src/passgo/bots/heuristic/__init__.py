"""How the levels up to Expert decide: by valuing deeds and cash in dollars."""
