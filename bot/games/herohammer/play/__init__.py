"""Rolls, fights and Heroic Action Points."""
