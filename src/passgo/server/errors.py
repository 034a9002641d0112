"""The way to refuse an HTTP request, from the server or from its worker."""


class HttpError(Exception):
    """A request that gets a `Problem` with this status."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(status, message)
        self.status = status
        self.message = message
