"""Turns and orders given ahead, and the posts that sum up automatic play."""
