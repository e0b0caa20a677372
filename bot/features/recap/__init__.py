"""Catching up on what has happened."""
