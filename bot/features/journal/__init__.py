"""Reading the journal, and taking an entry back."""
