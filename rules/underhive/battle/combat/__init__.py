"""Attacks: shots, blows, powers and overwatch."""
