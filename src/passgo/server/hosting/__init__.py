"""The host's page: its secret link, its switches and its routes."""
