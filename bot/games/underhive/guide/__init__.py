"""Necromunda for someone new or returning: the quick start, and what /todo, /help and /rules say."""
