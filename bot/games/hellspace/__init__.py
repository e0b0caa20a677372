"""Hellspace in Discord."""
