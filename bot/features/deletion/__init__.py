"""Deleting a campaign, with all its data."""
