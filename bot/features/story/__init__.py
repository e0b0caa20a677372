"""A party in one step: joining a story, leaving it, and dying in it."""
