"""A gang's orders, its standing orders, and what it does with neither."""
