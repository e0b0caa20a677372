"""What the four small games share: sheets, and fights with a turn order and a deadline."""
