"""Rivers, ponds and lakes: what they are made of, and what they do to whoever falls in."""
