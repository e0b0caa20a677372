"""Making a character, her sheet, her kit and her advances."""
