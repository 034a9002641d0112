"""How Smartest decides: the rules brain names candidates, and the model judges their results."""
