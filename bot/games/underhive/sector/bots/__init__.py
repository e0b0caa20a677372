"""Bot gangs, and the solo quick start."""
