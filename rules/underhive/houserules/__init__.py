"""A campaign's own changes to the catalogue: reading them, checking them, and keeping them."""
