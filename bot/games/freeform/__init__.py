"""Freeform, for a game whose rules the table applies itself."""
