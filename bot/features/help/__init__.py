"""Telling someone what she can do, here and now."""
