"""The review of a game: where it was won, and how much of that was luck. See docs/review.md."""

from passgo.analysis.review.report import Review
from passgo.analysis.review.reviewer import review

__all__ = ["Review", "review"]
