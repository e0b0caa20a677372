"""What a table makes for itself in any game: saved rolls, random tables, notes, handouts and clocks."""
