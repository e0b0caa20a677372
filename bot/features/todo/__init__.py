"""Everything that is waiting on one person."""
