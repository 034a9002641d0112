"""Pass Go: online Monopoly that anyone can host with one command."""
