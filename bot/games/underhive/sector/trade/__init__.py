"""The trading post, the surgeon, and deals between gangs."""
