"""Errands between battles, which in story play the GM approves."""
