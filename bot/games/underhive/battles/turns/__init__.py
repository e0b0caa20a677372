"""Playing a turn: moving, shooting, fighting and using powers."""
