"""The map of a battle: editing it, drawing it, and telling what happens on it."""
