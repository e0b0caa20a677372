"""Bringing fighters into a battle, and setting them down on its field."""
