"""The GM's rulings: edits, experience, NPCs and settings."""
