"""Shots, blows and powers, and what they do to whoever they hit."""
