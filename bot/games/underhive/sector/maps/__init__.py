"""The map: looking at it, setting up on it, and what happens to its hexes."""
