"""The Dust Falls campaign: turns and orders here, and the map and what goes with it in the folders."""
