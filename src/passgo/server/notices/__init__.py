"""Notices that reach a closed phone: by Web Push, or through an ntfy server."""
