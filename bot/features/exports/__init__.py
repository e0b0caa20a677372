"""Taking a campaign or its log away as a file, bringing it back, and rechecking its dice."""
