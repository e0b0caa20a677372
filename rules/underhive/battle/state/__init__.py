"""What a battle stores, and what can be read from it: who stands where, and who can be seen."""
