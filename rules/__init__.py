"""The games. Nothing in here reads a file of the user, a clock, Discord or SQL."""
