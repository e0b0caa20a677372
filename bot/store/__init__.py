"""Postgres: the tables, the one write path and the embedded server."""
