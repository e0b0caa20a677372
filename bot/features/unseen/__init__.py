"""NPCs that the GM has prepared, and that nobody else knows of yet."""
