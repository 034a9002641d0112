"""Making the model from self-play."""
