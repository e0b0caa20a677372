"""Putting pending choices to their owners, and taking the answers."""
