"""Finding, taking and losing hexes."""
