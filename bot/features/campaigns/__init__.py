"""Starting a campaign, who runs it, and where it is played."""
