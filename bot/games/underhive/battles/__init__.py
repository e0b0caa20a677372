"""Battles, and attacks outside them."""
