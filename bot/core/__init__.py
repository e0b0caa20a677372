"""What every feature is built on: requests, and the definition of a game."""
