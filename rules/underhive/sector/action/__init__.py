"""The Action phase: confrontations, the ways to settle them, and the authorities who take notice."""
