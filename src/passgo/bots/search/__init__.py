"""Pricing, offering and answering deals, by the heuristics alone or with the model."""
