"""Agreeing on a battle and starting it, and changes to its field or to where a fighter starts."""
