"""Necromunda's part of the chronicle."""
