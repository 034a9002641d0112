"""The guided first game. docs/learning.md describes it."""
