"""Every feature, through each interface that users call."""
