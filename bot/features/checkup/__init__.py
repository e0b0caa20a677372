"""/campaign check: what would keep a campaign from posting, and how to fix it."""
