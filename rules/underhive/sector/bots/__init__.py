"""Gangs that play themselves, and the planning that suggested orders share with them."""
