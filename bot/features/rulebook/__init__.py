"""Looking up a rule. Its pages come from the engine's own data, and from the manual."""
