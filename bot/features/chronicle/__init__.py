"""The public story of a campaign, as one page."""
