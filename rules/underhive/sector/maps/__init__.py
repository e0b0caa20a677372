"""Making a map, settling the gangs on it, changing it and looking at it."""
