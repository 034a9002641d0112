"""How Smartest decides: the heuristics name candidates, and the model judges their results."""
