"""Before the first turn: what is agreed, who takes part, and where they stand."""
