"""What every game shares: campaigns, dice, the log, choices and undo."""
