"""The course of play: whose turn it is, and the steps of it that nobody is asked about."""
