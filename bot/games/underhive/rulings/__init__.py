"""The GM's last word: edits, experience, NPCs and settings."""
