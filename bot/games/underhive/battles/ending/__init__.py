"""The end of a battle: its result, and the panel in which each player settles up."""
