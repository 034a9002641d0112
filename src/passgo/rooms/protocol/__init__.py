"""What clients and the server say to each other. docs/protocol.md describes it."""
