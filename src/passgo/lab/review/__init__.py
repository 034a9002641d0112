"""The review of a game: where it was won, and how much of that was luck. See docs/review.md."""

from passgo.lab.review.report import Review
from passgo.lab.review.reviewer import review

__all__ = ["Review", "review"]
