"""An error that a player will read."""

from passgo.text.english import english
from passgo.text.phrase import Phrase


class PhraseError(Exception):
    """As a string, it is its phrase in English."""

    def __init__(self, phrase: Phrase) -> None:
        super().__init__(phrase)
        self.phrase = phrase

    def __str__(self) -> str:
        return english(self.phrase)
