"""Whole battles with no Discord: made-up gangs, made-up players, and counts of how often play waits."""
