"""Models of formats 1 and 2, which see other features. Nothing here may change what they see."""
