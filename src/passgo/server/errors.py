"""The ways to refuse a request, from the server or from its worker."""

from passgo.text.errors import PhraseError
from passgo.text.phrase import Phrase


class HttpError(PhraseError):
    """A request that gets a `Problem` with this status."""

    def __init__(self, status: int, phrase: Phrase) -> None:
        super().__init__(phrase)
        self.status = status
        # A worker sends it back pickled, which calls this again with `args`.
        self.args = (status, phrase)


class OverLimit(PhraseError):
    """Its phrase is for the person who was refused."""
