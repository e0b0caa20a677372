"""The deck of events: its posts, its markers on the map, and /sector events."""
