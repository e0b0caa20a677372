"""Hellspace: Tags, Moves, and Challenges that always move the story on."""
