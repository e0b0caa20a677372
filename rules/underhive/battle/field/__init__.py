"""The battlefield: a grid of one-metre squares, and the geometry of sight and movement on it."""
