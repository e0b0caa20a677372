"""Warphammer 99,000 in Discord."""
