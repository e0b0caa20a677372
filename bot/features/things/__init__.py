"""Saved rolls, random tables, notes, handouts, progress clocks and the library of NPCs."""
