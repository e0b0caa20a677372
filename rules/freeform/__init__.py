"""Any other game: sheets of named numbers, and an order of turns."""
