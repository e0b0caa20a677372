"""A simulated Discord server with the real bot on it, and a short campaign to play there."""
