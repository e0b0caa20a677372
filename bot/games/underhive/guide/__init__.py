"""The quick start, and what /todo, /help and /rules say about Necromunda."""
