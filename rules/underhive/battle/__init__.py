"""Battles: whose turn it is, what a fighter may do in it, and what follows."""
