"""One file for each part of the rules. `rulebook` says which checks and plays each action."""
