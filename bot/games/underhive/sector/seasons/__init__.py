"""The gazette, the standings and the finale."""
