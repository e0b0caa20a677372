"""Getting about: where everyone is, and how they move, hide and fall."""
