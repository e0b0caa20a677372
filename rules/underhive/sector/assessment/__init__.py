"""The Assessment phase: what the gangs are told, and the orders that they give or are given."""
