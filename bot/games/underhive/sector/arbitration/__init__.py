"""/sector: the GM's control of the map, the clock and the authorities."""
