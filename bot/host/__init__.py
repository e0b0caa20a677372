"""Starting, running and checking the process."""
