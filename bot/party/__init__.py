"""The commands and views that the four small games share."""
