"""The course of a battle: whose turn it is, the turn clock, bottle tests and the aftermath."""
