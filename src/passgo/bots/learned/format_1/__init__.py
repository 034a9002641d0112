"""Models of format 1, which see other features. Nothing here may change what they see."""
