"""A campaign's own weapons, classes, powers, territories and tables."""
