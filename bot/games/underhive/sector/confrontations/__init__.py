"""Confrontations, and the three ways to settle one."""
