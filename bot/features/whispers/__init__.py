"""Private words between characters and the GM."""
