"""Finding a route, moving along it, and charging."""
