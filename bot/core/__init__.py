"""What every feature is built on: requests, view marks and the table of games."""
