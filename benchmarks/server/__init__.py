"""The server's long trials. docs/hosting.md gives their figures."""
