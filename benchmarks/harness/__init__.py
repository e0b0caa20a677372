"""The real bot and the floor, side by side, and the campaigns that they are timed on."""
