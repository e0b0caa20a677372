"""One fighter's turn: compulsory moves, the action that she chooses, and recovery."""
