"""Gangs that come in whole, from a sheet that a club already keeps."""
