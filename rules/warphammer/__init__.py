"""Warphammer 99,000: every attack hits, and every being serves a God."""
