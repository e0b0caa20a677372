"""The Dust Falls campaign. `turns` runs the four phases, and `records` and `hexes` are what they store."""
