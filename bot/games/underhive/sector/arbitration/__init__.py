"""/sector: the GM as Arbitrator, with the map, the clock and the authorities in hand."""
