"""Gangs: who is in them, and what they hold."""
