"""How long each decision may take, and when things fall due."""
