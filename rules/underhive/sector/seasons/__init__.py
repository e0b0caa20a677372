"""Seasons: the news of each turn, the finale, and the start of the next."""
