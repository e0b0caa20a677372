"""Importing, drafting and saving a campaign's own fields."""
