"""How each player wants to be called."""
