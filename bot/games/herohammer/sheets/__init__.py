"""Building characters, crafting, and what the GM hands out."""
