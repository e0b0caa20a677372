"""Arkbound: 2D6 and a stat against 10, in gunfights that one bullet can end."""
