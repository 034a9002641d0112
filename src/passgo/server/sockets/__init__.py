"""A client's WebSocket, from its hello to its close."""
