"""The routes and pages, and who is asking."""
