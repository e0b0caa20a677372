"""Rolls and exact odds, raced against d20 and icepool."""
