"""The server's long trials. docs/load.md gives their figures."""
