"""Arkbound in Discord."""
