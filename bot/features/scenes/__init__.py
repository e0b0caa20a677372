"""Scenes with a cast and a posting interval."""
